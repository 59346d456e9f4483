#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/costs/line_costs.h"
#include "gui/views/costs/time_plot.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using trace::LineTotals;
using trace::Timing;

/// Which side is faster, unless their spreads overlap.
std::string comparison(const replay::Player& player, const TimeRow& row) {
  const auto [left, right] = row.sides;
  if (left == nullptr || right == nullptr || std::min(left->median_us, right->median_us) <= 0)
    return {};
  if (left->low_us <= right->high_us && right->low_us <= left->high_us) return "within the spread";
  const std::size_t faster = left->median_us < right->median_us ? 0 : 1;
  return fmt::format("{} is {:.2f}\u00d7 as fast", side_name(player, faster),
                     row.sides[1 - faster]->median_us / row.sides[faster]->median_us);
}

void text_cell(std::string_view text, ImU32 colour) {
  ImGui::TableNextColumn();
  elided_label(text, ImGui::GetContentRegionAvail().x, colour);
}

void draw_rows(const Theme& theme, const replay::Player& player, const TimeTable& table) {
  const bool two = player.shown() == 2;
  const auto flags =
      ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchSame;
  if (!ImGui::BeginTable("times", two ? 4 : 2, flags)) return;
  for (const float weight : {table.parameter.empty() ? 2.0F : 1.0F, 1.1F, 1.1F, 2.4F}) {
    if (two) ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  text_cell(table.parameter.empty() ? "Kernel" : table.parameter, theme.colours().muted);
  for (std::size_t side = 0; side < player.shown(); ++side)
    text_cell(two ? side_name(player, side) : "Median", theme.colours().muted);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(table.rows.size()));
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const TimeRow& row = table.rows[index];
      ImGui::TableNextRow();
      text_cell(row.name, 0);
      for (const Timing* timing : std::span(row.sides).first(player.shown())) {
        text_cell(timing == nullptr
                      ? "\u2013"
                      : duration_text(timing->median_us) + (timing->busy ? " busy" : ""),
                  timing != nullptr && timing->busy ? theme.colours().error : 0);
        if (timing != nullptr) tooltip(timing_text(*timing));
      }
      if (two) text_cell(comparison(player, row), 0);
    }
  }
  ImGui::EndTable();
}

std::vector<LegendEntry> time_legend(const Theme& theme, const replay::Player& player, bool busy) {
  using Mark = LegendEntry::Mark;
  std::vector<LegendEntry> entries;
  for (std::size_t side = 0; side < player.shown(); ++side) {
    const trace::Trace& trace = player.side(side).trace();
    const std::string name = side_name(player, side);
    entries.push_back({Mark::fill, side_fill(theme, side),
                       (name.empty() ? "" : name + ": ") +
                           (trace.timings.empty() ? "not timed" : trace.provenance.label())});
  }
  entries.push_back({Mark::bar, theme.colours().text, "8 in 10 runs of the plain optimised build"});
  if (busy) entries.push_back({Mark::hatched, theme.colours().error, "the GPU was busy"});
  return entries;
}

/// A bar for each count, on a scale that both sides share.
void draw_count_bars(const Theme& theme, const replay::Player& player, std::size_t side) {
  struct Count {
    const char* name;
    std::uint64_t LineTotals::* member;
    const char* meaning;
  };
  static constexpr std::array counts = std::to_array<Count>({
      {"Shared reads", &LineTotals::reads, "One for each thread that reads."},
      {"Shared writes", &LineTotals::writes, "One for each thread that writes."},
      {"Instructions", &LineTotals::instructions, "One for each warp that accesses shared memory."},
      {"Wavefronts", &LineTotals::wavefronts, "The turns that the banks take to serve them."},
  });
  const LineTotals own = total_cost(player.side(side).trace());
  const LineTotals other = total_cost(player.side(player.shown() - 1 - side).trace());
  const float names = text_width("Shared writes") + theme.px(10);
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  const float longest = std::max(width - names - text_width(" 0,000,000,000"), 1.0F);
  for (const Count& count : counts) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, ImGui::GetFontSize()});
    tooltip(count.meaning);
    const std::uint64_t value = own.*count.member;
    const auto most = static_cast<float>(std::max<std::uint64_t>({value, other.*count.member, 1}));
    const float right = corner.x + names + std::ceil(longest * static_cast<float>(value) / most);
    draw_text(corner, {}, count.name, theme.colours().text);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {corner.x + names, corner.y}, {right, ImGui::GetItemRectMax().y}, side_fill(theme, side));
    draw_text({right + theme.px(5), corner.y}, {}, with_commas(value), theme.colours().text);
  }
}

class TimingView final : public View {
 public:
  void draw(const Theme& theme, replay::Player& player) override {
    std::vector<std::shared_ptr<const trace::Trace>> traces;
    traces.reserve(player.shown());
    for (std::size_t side = 0; side < player.shown(); ++side)
      traces.push_back(player.side(side).shared());
    if (changed(traces_, traces)) {
      table_ = time_table(traces_);
      busy_ = std::ranges::any_of(traces_, [](const auto& trace) {
        return std::ranges::any_of(trace->timings, &Timing::busy);
      });
    }
    const bool tall = ImGui::GetContentRegionAvail().y >= theme.px(260);
    const FontScope font(theme.fonts().text, tall ? text_size : small_size);
    if (table_.rows.empty()) return draw_counts(theme, player);
    above_legend(theme, time_legend(theme, player, busy_),
                 [&] { draw_times(theme, player, tall); });
  }

 private:
  void draw_times(const Theme& theme, replay::Player& player, bool tall) const {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float rows = std::min(LineCosts::table_height(table_.rows.size()), room.y * 0.4F);
    ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImVec2(theme.px(4), theme.px(5)));
    ImPlot::PushStyleVar(ImPlotStyleVar_PlotMinSize, ImVec2(1, 1));
    draw_time_plot(theme, player, table_,
                   tall ? ImVec2(room.x, room.y - rows - ImGui::GetStyle().ItemSpacing.y)
                        : ImVec2(std::floor(room.x * 0.6F), room.y));
    ImPlot::PopStyleVar(2);
    if (!tall) ImGui::SameLine(0, theme.px(14));
    draw_rows(theme, player, table_);
  }

  void draw_counts(const Theme& theme, replay::Player& player) {
    side_by_side(theme, player, [&](std::size_t side) {
      const trace::Provenance& provenance = player.side(side).trace().provenance;
      side_heading(theme, player, side);
      elided_label(
          (provenance.engine == "sim" ? "counts only: " : "not timed: ") + provenance.label(),
          ImGui::GetContentRegionAvail().x, theme.colours().muted);
      draw_count_bars(theme, player, side);
      if (ImGui::GetContentRegionAvail().y >= LineCosts::table_height(2))
        lines_[side].draw_table(theme, player, side);
    });
  }

  std::vector<std::shared_ptr<const trace::Trace>> traces_;
  TimeTable table_;
  bool busy_ = false;
  std::array<LineCosts, replay::Player::max_sides> lines_;
};

}  // namespace

std::unique_ptr<View> make_timing_view() { return std::make_unique<TimingView>(); }

}  // namespace smemlab::gui

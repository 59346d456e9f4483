#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/views/costs/line_costs.h"
#include "scene/views/costs/time_plot.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::LineTotals;
using model::Timing;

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

void add_time_rows(Canvas& canvas, const replay::Player& player, const TimeTable& table, Box box,
                   Scroll& scroll) {
  const Palette& colours = canvas.colours();
  const std::vector<std::size_t> sides = sides_shown(canvas, player);
  const bool two = sides.size() == 2;
  std::vector<TableColumn> columns{{table.parameter.empty() ? "Kernel" : table.parameter, 0,
                                    table.parameter.empty() ? 2.0F : 1.0F}};
  for (const std::size_t side : sides)
    columns.push_back({two ? side_name(player, side) : "Median", 0, 1.1F});
  if (two) columns.push_back({"", 0, 2.4F});
  add_table(canvas, box, scroll, columns, table.rows.size(), [&](std::size_t index) {
    const TimeRow& times = table.rows[index];
    TableRow row{{{times.name, colours.text}}};
    for (const std::size_t side : sides) {
      const Timing* timing = times.sides[side];
      if (timing == nullptr) {
        row.cells.emplace_back("\u2013", colours.text);
        continue;
      }
      row.cells.emplace_back(duration_text(timing->median_us) + (timing->busy ? " busy" : ""),
                             timing->busy ? colours.error : colours.text);
      row.tip += (row.tip.empty() ? "" : "\n") + timing_text(*timing);
    }
    if (two) row.cells.emplace_back(comparison(player, times), colours.text);
    return row;
  });
}

std::vector<LegendEntry> time_legend(Canvas& canvas, const replay::Player& player, bool busy) {
  using Mark = LegendEntry::Mark;
  std::vector<LegendEntry> entries;
  for (const std::size_t side : sides_shown(canvas, player)) {
    const model::Trace& trace = player.side(side).trace();
    const std::string name = canvas.only_side ? "" : side_name(player, side);
    entries.push_back({Mark::fill, side_fill(canvas, side),
                       (name.empty() ? "" : name + ": ") +
                           (trace.timings.empty() ? "not timed" : trace.provenance.label())});
  }
  entries.push_back(
      {Mark::bar, canvas.colours().text, "8 in 10 runs of the plain optimised build"});
  if (busy) entries.push_back({Mark::hatched, canvas.colours().error, "the GPU was busy"});
  return entries;
}

struct Count {
  const char* name;
  std::uint64_t LineTotals::* member;
  const char* meaning;
};

constexpr std::array counts = std::to_array<Count>({
    {"Shared reads", &LineTotals::reads, "One for each thread that reads."},
    {"Shared writes", &LineTotals::writes, "One for each thread that writes."},
    {"Instructions", &LineTotals::instructions, "One for each warp that accesses shared memory."},
    {"Wavefronts", &LineTotals::wavefronts, "The turns that the banks take to serve them."},
});

float count_bars_height(const Canvas& canvas) {
  return static_cast<float>(counts.size()) * (canvas.font_size() + std::round(canvas.px(4)));
}

/// A bar for each count, on a scale that both sides share.
void add_count_bars(Canvas& canvas, const replay::Player& player, std::size_t side, Box& box) {
  const LineTotals own = total_cost(player.side(side));
  const LineTotals other = total_cost(player.side(player.shown() - 1 - side));
  const float names = canvas.text_width("Shared writes") + canvas.px(10);
  const float width = box.width();
  const float longest = std::max(width - names - canvas.text_width(" 0,000,000,000"), 1.0F);
  float most = 1;
  for (const Count& count : counts)
    most = std::max(most, static_cast<float>(std::max(own.*count.member, other.*count.member)));
  for (const Count& count : counts) {
    const Box line = box.take_top(canvas.font_size());
    box.take_top(std::round(canvas.px(4)));
    const Point corner = line.min;
    canvas.tip(line, count.meaning);
    const std::uint64_t value = own.*count.member;
    const float right = corner.x + names + std::ceil(longest * static_cast<float>(value) / most);
    canvas.text(corner, {}, count.name, canvas.colours().text);
    canvas.fill({corner.x + names, corner.y}, {right, line.max.y}, side_fill(canvas, side));
    canvas.text({right + canvas.px(5), corner.y}, {}, with_commas(value), canvas.colours().text);
  }
}

class TimingView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    std::vector<std::shared_ptr<const model::Trace>> traces;
    traces.reserve(player.shown());
    for (std::size_t side = 0; side < player.shown(); ++side)
      traces.push_back(player.side(side).shared());
    if (changed(traces_, traces)) {
      table_ = time_table(traces_);
      busy_ = std::ranges::any_of(traces_, [](const auto& trace) {
        return std::ranges::any_of(trace->timings, &Timing::busy);
      });
    }
    const bool tall = box.height() >= canvas.px(260);
    const FontScope font(canvas, Font::text, tall ? text_size : small_size);
    if (table_.rows.empty()) return add_counts(canvas, player, box);
    add_legend(canvas, time_legend(canvas, player, busy_), box);
    // The table adds the figures that the bars have no room for, and compares two sides.
    if (sides_shown(canvas, player).size() == 1 && bars_have_labels(canvas, table_, 1, box.width()))
      return add_time_plot(canvas, player, table_, box);
    const Box rows = tall ? box.take_bottom(std::round(std::min(
                                table_height(canvas, table_.rows.size()), box.height() * 0.4F)))
                          : box.take_right(std::round(box.width() * 0.4F));
    tall ? box.take_bottom(canvas.px(4)) : box.take_right(canvas.px(14));
    add_time_plot(canvas, player, table_, box);
    add_time_rows(canvas, player, table_, rows, scroll_);
  }

 private:
  void add_counts(Canvas& canvas, replay::Player& player, Box box) {
    side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      const model::Provenance& provenance = player.side(side).trace().provenance;
      Box line = column.take_top(canvas.font_size() + std::round(canvas.px(4)));
      add_side_name(canvas, player, side, line);
      canvas.label(
          line, (provenance.engine == "sim" ? "counts only: " : "not timed: ") + provenance.label(),
          canvas.colours().muted);
      const float bars = count_bars_height(canvas);
      const float table =
          table_height(canvas, std::min<std::size_t>(player.side(side).lines().size(), 2));
      Scroll& scroll = count_scrolls_[side];
      const float height = std::max(column.height(), bars + table);
      add_scrolled(canvas, column, scroll, 0, height, [&](Box visible) {
        visible.min.y -= static_cast<float>(scroll.y);
        visible.max.y = visible.min.y + height;
        add_count_bars(canvas, player, side, visible);
        lines_[side].add_table(canvas, player, side, visible);
      });
    });
  }

  std::vector<std::shared_ptr<const model::Trace>> traces_;
  TimeTable table_;
  Scroll scroll_;
  std::array<Scroll, replay::Player::max_sides> count_scrolls_;
  bool busy_ = false;
  std::array<LineCosts, replay::Player::max_sides> lines_;
};

}  // namespace

std::unique_ptr<View> make_timing_view() { return std::make_unique<TimingView>(); }

}  // namespace smemlab::scene

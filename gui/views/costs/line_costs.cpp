#include "gui/views/costs/line_costs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "gui/theme/widgets.h"
#include "gui/views/panes.h"
#include "gui/views/wording.h"
#include "replay/source_lines.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using trace::LineTotals;

void seek_line(replay::Player& player, std::size_t index, trace::Location location) {
  const replay::Side& side = player.side(index);
  if (side.block() == nullptr) return;
  const auto& events = side.block()->activity.events;
  for (trace::Position ahead = 0; ahead < events.size(); ++ahead) {
    const trace::Position at = (side.point().position + ahead) % events.size();
    if (events[at].is_access() &&
        side.program().locate(events[at].site, events[at].path) == location) {
      player.seek(index, side.moment_at(at + 1));
      return;
    }
  }
}

std::string describe(const LineTotals& line, std::string_view source) {
  return fmt::format(
      "{}\nOver the whole run: {} and {} in {}.\nWavefronts: {}, of which extra: {}.", source,
      counted(line.reads, "read"), counted(line.writes, "write"),
      counted(line.instructions, "warp instruction"), with_commas(line.wavefronts),
      with_commas(line.conflicts));
}

void number_cell(std::string_view text, ImU32 colour) {
  ImGui::TableNextColumn();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       text_width(text));
  label(text, colour);
}

void draw_header(const Theme& theme, const LineTotals& total) {
  const std::array<std::pair<const char*, std::uint64_t>, 3> numbers = {
      {{"Instructions", total.instructions},
       {"Wavefronts", total.wavefronts},
       {"Extra", total.conflicts}}};
  ImGui::TableSetupColumn("line", ImGuiTableColumnFlags_WidthFixed, text_width("0000"));
  ImGui::TableSetupColumn("source", ImGuiTableColumnFlags_WidthStretch);
  for (const auto& [title, most] : numbers) {
    ImGui::TableSetupColumn(
        title, ImGuiTableColumnFlags_WidthFixed,
        std::max(text_width(title), text_width(with_commas(most))) + theme.px(2));
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const char* title : {"Line", "Over the whole run"}) {
    ImGui::TableNextColumn();
    elided_label(title, ImGui::GetContentRegionAvail().x, theme.colours().muted);
  }
  for (const auto& number : numbers) number_cell(number.first, theme.colours().muted);
}

}  // namespace

LineTotals total_cost(const trace::Trace& trace) {
  LineTotals total;
  for (const LineTotals& line : trace.lines) {
    for (const auto count : {&LineTotals::reads, &LineTotals::writes, &LineTotals::instructions,
                             &LineTotals::wavefronts, &LineTotals::conflicts}) {
      total.*count += line.*count;
    }
  }
  return total;
}

float LineCosts::table_height(std::size_t lines) {
  return (ImGui::GetFontSize() + (2 * ImGui::GetStyle().CellPadding.y)) *
         (static_cast<float>(lines) + 1.2F);
}

void LineCosts::prepare(const replay::Side& side) {
  if (!changed(trace_, side.shared())) return;
  const replay::SourceLines text(side.program());
  sources_.clear();
  for (const LineTotals& line : trace_->lines) sources_.emplace_back(text.at(line.location));
  by_cost_.resize(sources_.size());
  std::iota(by_cost_.begin(), by_cost_.end(), 0);
  std::ranges::stable_sort(by_cost_, std::greater(),
                           [&](std::size_t row) { return trace_->lines[row].wavefronts; });
}

void LineCosts::draw_table(const Theme& theme, replay::Player& player, std::size_t side) {
  prepare(player.side(side));
  if (sources_.empty() ||
      !ImGui::BeginTable("lines", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersInnerH))
    return;
  draw_header(theme, total_cost(*trace_));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(sources_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const LineTotals& line = trace_->lines[row];
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      if (line.location == player.side(side).location()) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, theme.colours().current_line);
      }
      const std::string number = fmt::format("{}##{}", line.location.line, row);
      if (ImGui::Selectable(number.c_str(), false, ImGuiSelectableFlags_SpanAllColumns)) {
        seek_line(player, side, line.location);
      }
      tooltip(describe(line, sources_[row]));
      ImGui::TableNextColumn();
      {
        const FontScope font(theme.fonts().code);
        label(elide(sources_[row], ImGui::GetContentRegionAvail().x));
      }
      number_cell(with_commas(line.instructions), 0);
      number_cell(with_commas(line.wavefronts), 0);
      number_cell(with_commas(line.conflicts),
                  line.conflicts > 0 ? theme.colours().error : theme.colours().muted);
    }
  }
  ImGui::EndTable();
}

void LineCosts::draw_summary(const Theme& theme, replay::Player& player, std::size_t side) {
  prepare(player.side(side));
  label("All wavefronts", theme.colours().muted);
  for (const std::size_t row : by_cost_) {
    const LineTotals& line = trace_->lines[row];
    std::string text =
        fmt::format("{}: {}", line_text(line.location), with_commas(line.wavefronts));
    if (line.conflicts > 0) text += fmt::format(" ({} extra)", with_commas(line.conflicts));
    ImGui::SameLine(0, theme.px(12));
    if (text_width(text) > ImGui::GetContentRegionAvail().x - theme.px(24))
      return label("\u2026", theme.colours().muted);
    label(text, line.conflicts > 0 ? theme.colours().error : 0);
    tooltip(describe(line, sources_[row]));
    if (ImGui::IsItemClicked()) seek_line(player, side, line.location);
  }
}

}  // namespace smemlab::gui

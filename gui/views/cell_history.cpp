#include "gui/views/cell_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gui/platform/landmarks.h"
#include "gui/views/memory/painter.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"
#include "replay/block_state.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using replay::ByteRange;
using replay::Side;

/// What a lane read or wrote in the cell. An access that covers only part of it gives its bytes.
std::string value_text(const Side& side, const replay::Cell& cell, const trace::Event& event,
                       const replay::Touch& touch) {
  const ByteRange accessed{touch.access.address.offset(), event.width};
  if (!trace::takes_place(accessed.offset, event.width, side.launch()->shared_bytes)) {
    return event.writes() ? "(dropped)" : "(gets 0)";
  }
  if (!event.has_values) return {};
  const auto format = [&](std::span<const std::uint8_t> bytes) {
    const bool covers = accessed.offset <= cell.range.offset && accessed.end() >= cell.range.end();
    if (!covers) return trace::format_value(side.program(), trace::no_id, bytes);
    return trace::format_value(side.program(), cell.type,
                               bytes.subspan(cell.range.offset - accessed.offset, cell.range.size));
  };
  std::string last = format(touch.access.value.last(event.width));
  if (event.kind != trace::EventKind::atomic) return last;
  return fmt::format("{} \u2192 {}", format(touch.access.value.first(event.width)), last);
}

}  // namespace

void CellHistory::draw(const Theme& theme, replay::Player& player, std::size_t index,
                       ByteRange range) {
  const Side& side = player.side(index);
  if (changed(key_, {BlockKey(side), range})) open(side, range);
  draw_summary(theme, player, index);
  const Row* clicked = nullptr;
  pane("entries", {}, [&] {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, theme.px(2));
    const auto next =
        std::ranges::upper_bound(rows_, side.point().position, std::less(), &Row::position);
    keep_in_sight(next - rows_.begin());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        ImGui::PushID(row);
        if (ImGui::Selectable("##entry", row + 1 == next - rows_.begin())) clicked = &rows_[row];
        ImGui::PopID();
        mark(fmt::format("cell/{}/{}", index == 0 ? "left" : "right", row));
        draw_row(theme, side, rows_[row]);
      }
    }
    ImGui::PopStyleVar();
  });
  // Only now, since it may leave the block that the rows belong to.
  if (clicked != nullptr) go(player, index, *clicked);
}

void CellHistory::open(const Side& side, ByteRange range) {
  cell_ = side.layout().cell_at(range.offset);
  stale_ = replay::stale_source(side.trace(), *side.block(), cell_.range);
  if (changed(trace_, side.shared())) source_.emplace(side.program());
  rows_ = {Row{}};
  if (stale_) rows_.push_back({Row::Kind::origin});
  const auto barriers = side.index().barriers();
  std::uint32_t passed = 0;
  for (const std::uint32_t event : side.index().accesses().events_at(cell_.range)) {
    const std::uint32_t before = passed;
    while (passed < barriers.size() && barriers[passed] <= event) ++passed;
    if (passed > before)
      rows_.push_back(
          {Row::Kind::barriers, static_cast<std::uint32_t>(barriers[passed - 1]), before + 1});
    rows_.push_back({Row::Kind::access, event + 1});
  }
  rows_passed_ = -1;
}

void CellHistory::keep_in_sight(std::ptrdiff_t rows_passed) {
  if (!changed(rows_passed_, rows_passed)) return;
  const float line = ImGui::GetTextLineHeightWithSpacing();
  const float top = line * static_cast<float>(rows_passed - 1);
  const float height = ImGui::GetWindowHeight();
  if (top < ImGui::GetScrollY() || top + line > ImGui::GetScrollY() + height) {
    ImGui::SetScrollY(top + line <= height ? 0 : top - (line * std::floor(height / line / 2)));
  }
}

void CellHistory::go(replay::Player& player, std::size_t index, Row row) const {
  const Side& side = player.side(index);
  const bool to_source = row.kind == Row::Kind::origin;
  player.seek(index, to_source ? stale_->moment : side.moment_at(row.position));
  player.select(index, cell_.range);
  if (to_source) player.chosen_thread = stale_->thread;
  if (row.kind != Row::Kind::access) return;
  player.chosen_thread =
      replay::touch_of(*side.block(), row.position - 1, cell_.range).access.thread;
}

void CellHistory::draw_summary(const Theme& theme, const replay::Player& player,
                               std::size_t index) const {
  const Side& side = player.side(index);
  const auto bytes = side.state().bytes(cell_.range);
  const replay::Usage usage = side.state().usage(cell_.range);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const bool narrow = room.x < theme.px(420) && room.y > theme.px(200);
  side_heading(theme, player, index);
  std::string text = side.layout().name_of(cell_.range);
  if (!bytes.empty()) text += " = " + trace::format_value(side.program(), cell_.type, bytes);
  {
    const FontScope font(theme.fonts().code_bold);
    elided_label(text, ImGui::GetContentRegionAvail().x * (narrow ? 1 : 0.7F));
  }
  // Goes by the room alone, so that the list does not jump as the counts change.
  if (!narrow) ImGui::SameLine(0, theme.px(10));
  text = fmt::format("{}{}, {} so far", cell_.padding ? "padding, " : "",
                     usage.writes == 0 ? "never written" : counted(usage.writes, "write"),
                     counted(usage.reads, "read"));
  elided_label(bytes.empty() ? "outside the block's shared memory" : text,
               ImGui::GetContentRegionAvail().x, theme.colours().muted);
}

std::string CellHistory::start_text(const Side& side) const {
  const auto& snapshots = side.block()->activity.snapshots;
  if (side.state().bytes(cell_.range).empty() || snapshots.empty()) return "the block starts";
  const auto bytes = std::span(snapshots[0].bytes).subspan(cell_.range.offset, cell_.range.size);
  return fmt::format("starts as {},{}", trace::format_value(side.program(), cell_.type, bytes),
                     stale_ ? "" : " left by whatever ran before");
}

void CellHistory::draw_row(const Theme& theme, const Side& side, Row row) const {
  const Palette& colours = theme.colours();
  const float right = ImGui::GetItemRectMax().x - theme.px(4);
  ImVec2 at{ImGui::GetItemRectMin().x + theme.px(20),
            (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2};
  const bool to_come = row.position > side.point().position;
  std::string whole;
  const auto put = [&](std::string_view text, ImU32 colour) {
    if (text.empty()) return;
    draw_text(at, {0, 0.5F}, elide(text, right - at.x), to_come ? colours.muted : colour);
    at.x += text_width(text) + theme.px(6);
    whole.append(text).append(" ");
  };
  if (row.kind == Row::Kind::start) {
    put(start_text(side), colours.muted);
  } else if (row.kind == Row::Kind::origin) {
    put(stale_text(side.trace(), *stale_), colours.accent);
  } else if (row.kind == Row::Kind::barriers) {
    const std::size_t last = side.index().barriers_before(row.position);
    put(last == row.first_barrier ? fmt::format("barrier {}", last)
                                  : fmt::format("barriers {}\u2013{}", row.first_barrier, last),
        colours.muted);
    ImGui::GetWindowDrawList()->AddLine(at, {right, at.y}, colours.border, theme.px(2));
  } else {
    const replay::Touch touch = replay::touch_of(*side.block(), row.position - 1, cell_.range);
    const trace::Event& event = side.block()->activity.events[row.position - 1];
    const trace::Location location = side.program().locate(event.site, event.path);
    if (const auto kind = replay::gravest(touch.faults)) {
      draw_icon(*ImGui::GetWindowDrawList(), icon_of(trace::severity(*kind)),
                {at.x - theme.px(10), at.y}, theme.px(12), fault_colour(theme, touch.faults));
    }
    put(lanes_text(side, event.warp, touch.lanes), colours.text);
    put(verb_text(event.kind, !std::has_single_bit(touch.lanes)),
        event.writes() ? colours.write : colours.read);
    put(value_text(side, cell_, event, touch), colours.text);
    put(line_text(location), colours.muted);
    put(faults_text(touch.faults), fault_colour(theme, touch.faults));
    const FontScope font(theme.fonts().code);
    put(source_->at(location), colours.muted);
  }
  tooltip(whole + "\nClick to go there.");
}

}  // namespace smemlab::gui

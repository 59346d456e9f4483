#include "gui/views/memory/memory_pane.h"

#include <algorithm>

#include "gui/platform/landmarks.h"
#include "gui/views/memory/indices.h"
#include "gui/views/memory/labels.h"
#include "gui/views/memory/shadowed.h"
#include "gui/views/memory/step.h"
#include "gui/views/wording.h"
#include "replay/counterpart.h"

namespace smemlab::gui {

using replay::Colouring;

struct MemoryPane::Frame {
  const Theme& theme;
  replay::Player& player;
  std::size_t index;
  MemoryOptions& options;
  const replay::Side& side;
  const replay::Side* other;
  const std::vector<replay::Region>& regions;
  mutable std::optional<Painter> made_painter;

  /// Made only in a frame where something has changed, since it looks at every cell.
  [[nodiscard]] const Painter& painter() const {
    if (!made_painter)
      made_painter.emplace(theme, side, other, regions, player.colouring, options.raw);
    return *made_painter;
  }
};

void MemoryPane::draw(const Theme& theme, replay::Player& player, std::size_t side,
                      MemoryOptions& options) {
  const replay::Side& shown = player.side(side);
  if (shown.block() == nullptr || shown.layout().regions().empty()) {
    plan_ = {};
    plan_stale_ = true;
    return placeholder(theme, shown.block() == nullptr ? no_block_text(shown.trace())
                                                       : "This kernel uses no shared memory.");
  }
  const bool compared = player.shown() > 1 && player.side(1 - side).block() != nullptr;
  const Frame frame{
      theme, player, side, options, shown, compared ? &player.side(1 - side) : nullptr, regions_};
  strip_ =
      draw_memory_controls(theme, player.colouring, options, can_enlarge(plan_, theme.scale()));
  if (changed(block_key_,
              {BlockKey(shown), compared ? BlockKey(*frame.other) : BlockKey(), options.raw})) {
    open_block(frame);
  }
  if (changed(paint_key_, {shown.point(), compared ? frame.other->point() : replay::Point(),
                           player.colouring, theme.kind(), shown.highlighted}) ||
      legend_.empty()) {
    legend_ = frame.painter().legend(stale_origin_);
    tiles_stale_ = true;
    hovered_.reset();
  }

  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, theme.px(2));
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float below = legend_height(theme, legend_, room.x) + theme.px(2) +
                      (has_shadowed(player, side) ? theme.px(heading_size + 2) : 0);
  pane(
      "cells", {0, std::max(room.y - below, theme.px(20))}, [&] { draw_canvas(frame); },
      ImGuiWindowFlags_HorizontalScrollbar);
  draw_shadowed(theme, player, side);
  legend(theme, legend_);
  ImGui::PopStyleVar();
}

void MemoryPane::open_block(const Frame& frame) {
  const replay::Layout& layout = frame.side.layout();
  regions_.clear();
  titles_.clear();
  characters_.clear();
  for (const replay::Region& region : layout.regions()) {
    regions_.push_back(frame.options.raw ? region.as_bytes() : region);
    titles_.emplace_back(frame.side, region);
    unsigned characters = characters_needed(frame.side, regions_.back());
    // Cells of one size on both sides are easier to compare.
    if (frame.other != nullptr && !frame.options.raw) {
      const replay::Region* twin = replay::counterpart(layout, frame.other->layout(), region);
      if (twin != nullptr)
        characters = std::max(characters, characters_needed(*frame.other, *twin));
    }
    characters_.push_back(characters);
  }
  stale_origin_ = stale_origin(frame.side);
  legend_.clear();
  plan_stale_ = true;
}

void MemoryPane::update_plan(const Frame& frame, ImVec2 room) {
  const Colouring colouring = frame.player.colouring;
  if (!changed(plan_key_, {room.x, room.y, frame.theme.scale(), frame.options.zoom, colouring}) &&
      !plan_stale_) {
    return;
  }
  const bool shows_values = colouring == Colouring::value || colouring == Colouring::difference;
  const unsigned for_quantities = colouring == Colouring::bank ? 2 : 3;
  std::vector<PlanInput> inputs;
  inputs.reserve(regions_.size());
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    inputs.push_back({&regions_[i], titles_[i].width(frame.theme),
                      shows_values ? characters_[i] : for_quantities});
  }
  plan_ = plan_memory(inputs, room, frame.theme.scale(), frame.options.zoom);
  if (!reveal_ && frame.side.selected) reveal_ = frame.side.selected->offset;
  plan_stale_ = false;
  tiles_stale_ = true;
}

void MemoryPane::draw_canvas(const Frame& frame) {
  const ImVec2 room = ImGui::GetWindowSize();
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 scroll{ImGui::GetScrollX(), ImGui::GetScrollY()};
  origin_ = ImGui::GetCursorScreenPos();
  canvas_ = {corner, {corner.x + room.x, corner.y + room.y}};
  const Box visible{scroll, {scroll.x + room.x, scroll.y + room.y}};
  update_plan(frame, room);
  if (changed(selected_, frame.side.selected) && selected_) reveal_ = selected_->offset;
  if (const auto box = reveal_ ? box_in_plan(*reveal_, trace::no_id) : std::nullopt) {
    if (!visible.contains(box->min) || !visible.contains(box->max)) {
      ImGui::SetScrollX(std::max(0.0F, box->centre().x - (room.x / 2)));
      ImGui::SetScrollY(std::max(0.0F, box->centre().y - (room.y / 2)));
    }
  }
  reveal_.reset();
  if (changed(scroll_key_, {scroll.x, scroll.y}) || tiles_stale_) {
    tiles_ = Tiles(frame.theme, plan_, regions_, frame.painter(), visible);
    tiles_stale_ = false;
  }

  ImGui::InvisibleButton("picture", {std::max(plan_.size.x, 1.0F), std::max(plan_.size.y, 1.0F)});
  mark(frame.index == 0 ? "memory/left" : "memory/right");
  tiles_.paint(frame.theme, origin_);
  draw_overlays(frame);
  handle_mouse(frame);
}

void MemoryPane::draw_overlays(const Frame& frame) const {
  const Theme& theme = frame.theme;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({canvas_.min.x, strip_.min.y}, canvas_.max);
  draw_step(theme, frame.player, frame.index, strip_,
            [&](trace::SharedAddress address, unsigned width) {
              return locate(frame.side, address, width);
            });
  list.PopClipRect();

  const Box visible = canvas_.moved({-origin_.x, -origin_.y});
  for (const Grid& grid : plan_.grids)
    draw_indices(theme, grid, regions_[grid.region], origin_, visible);
  for (std::size_t i = 0; i < titles_.size(); ++i) {
    titles_[i].draw(theme, plan_.titles[i].moved(origin_), frame.side.point());
  }
  // Under every name that the selected bytes have.
  for (std::size_t i = 0; selected_ && i < regions_.size(); ++i) {
    const auto cell = regions_[i].cell_at(selected_->offset);
    if (!cell) continue;
    const auto [min, max] = plan_.box_of(i, *cell)->moved(origin_);
    const float reach = theme.px(2);
    const Box ring{{min.x - reach, min.y - reach}, {max.x + reach - 1, max.y + reach - 1}};
    list.AddRect(ring.min, ring.max, theme.colours().panel, reach, 0, theme.px(4));
    list.AddRect(ring.min, ring.max, theme.colours().text, reach, 0, theme.px(2));
  }
}

void MemoryPane::handle_mouse(const Frame& frame) {
  if (!ImGui::IsItemHovered()) return;
  const ImGuiIO& io = ImGui::GetIO();
  const auto found = plan_.cell_at({io.MousePos.x - origin_.x, io.MousePos.y - origin_.y});
  if (!found) return;
  const replay::Region& region = regions_[found->first];
  const replay::Cell cell = region.cell(found->second);
  if (changed(hovered_, found)) {
    hover_text_ = describe_cell(frame.side, frame.side.layout().regions()[found->first], cell);
  }
  show_tooltip(hover_text_);
  if (ImGui::IsItemClicked()) {
    frame.player.select(frame.index, cell.range);
    frame.player.lead(frame.index);
  }
  int& zoom = frame.options.zoom;
  const bool enlarges =
      ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) || (io.KeyCtrl && io.MouseWheel > 0);
  if (enlarges && can_enlarge(plan_, frame.theme.scale())) {
    ++zoom;
    reveal_ = cell.range.offset;
  } else if (io.KeyCtrl && io.MouseWheel < 0 && zoom > 0) {
    --zoom;
    reveal_ = cell.range.offset;
  }
}

std::optional<Box> MemoryPane::box_in_plan(std::int64_t byte, trace::Id origin) const {
  const replay::Region* region = replay::region_at(regions_, byte, origin);
  if (region == nullptr || (origin != trace::no_id && region->array != origin)) return std::nullopt;
  return plan_.box_of(region - regions_.data(), *region->cell_at(byte));
}

std::optional<Box> MemoryPane::box_of(std::int64_t byte, trace::Id origin) const {
  const auto box = box_in_plan(byte, origin);
  return box ? std::optional(box->moved(origin_)) : std::nullopt;
}

std::optional<Box> MemoryPane::locate(const replay::Side& side, trace::SharedAddress address,
                                      unsigned width) const {
  std::optional<Box> box = box_of(address.offset(), address.origin());
  if (box) {
    const auto last = box_of(address.offset() + width - 1, address.origin());
    if (last && last->min.y == box->min.y) box->max.x = std::max(box->max.x, last->max.x);
  } else if (const replay::Region* near = side.layout().region_near(address)) {
    const std::size_t index = near - side.layout().regions().data();
    if (!titles_[index].warning.empty()) box = plan_.titles[index].moved(origin_);
  }
  return box && canvas_.contains(box->centre()) ? box : std::nullopt;
}

}  // namespace smemlab::gui

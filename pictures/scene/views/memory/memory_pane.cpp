#include "scene/views/memory/memory_pane.h"

#include <algorithm>

#include "replay/counterpart.h"
#include "scene/controls.h"
#include "scene/views/memory/current_event.h"
#include "scene/views/memory/indices.h"
#include "scene/views/memory/labels.h"
#include "scene/views/memory/shadowed.h"
#include "scene/wording.h"

namespace smemlab::scene {

using replay::Colouring;

struct MemoryPane::Frame {
  Canvas& canvas;
  replay::Player& player;
  std::size_t index;
  MemoryOptions& options;
  const replay::Side& side;
  const replay::Side* other;
  const std::vector<replay::Region>& regions;
  mutable std::optional<LookChooser> made_chooser;

  /// Made only in a frame where something has changed, since it looks at every cell.
  [[nodiscard]] const LookChooser& chooser() const {
    if (!made_chooser)
      made_chooser.emplace(canvas, side, other, regions, player.colouring, options.raw);
    return *made_chooser;
  }
};

void MemoryPane::lay_out(Canvas& canvas, replay::Player& player, std::size_t side,
                         MemoryOptions& options, Box box) {
  const replay::Side& shown = player.side(side);
  if (shown.layout().regions().empty()) {
    *this = {};
    return canvas.remark(box, "This kernel uses no shared memory.");
  }
  const bool compared = player.shown() > 1 && player.side(1 - side).block() != nullptr;
  const Frame frame{
      canvas, player, side, options, shown, compared ? &player.side(1 - side) : nullptr, regions_};
  if (changed(block_key_,
              {BlockKey(shown), compared ? BlockKey(*frame.other) : BlockKey(), options.raw})) {
    open_block(frame);
  }
  if (changed(looks_key_, {shown.point(), compared ? frame.other->point() : replay::Point(),
                           player.colouring, canvas.kind(), shown.highlighted}) ||
      legend_.empty()) {
    legend_ = frame.chooser().legend(stale_origin_);
    tiles_.reset();
  }
  Box strip = box.take_top(canvas.on_grid() ? 0 : std::round(canvas.px(control_height)));
  box.take_top(canvas.on_grid() ? 0 : std::round(canvas.px(3)));
  add_legend(canvas, legend_, box);
  add_shadowed(canvas, player, side, box);
  update_plan(frame, box.size());
  if (!options.plain) add_controls(frame, strip);
  reveal(frame, box.size());
  add_scrolled(canvas, box, scroll_, plan_.size.x, plan_.size.y,
               [&](Box visible) { add_cells(frame, visible); });
  if (!canvas.on_grid()) {
    add_current_event(canvas, player, side, strip,
                      [&](model::MemoryAddress address, unsigned width) {
                        return locate(shown, address, width);
                      });
  }
  canvas.clipped(visible_, [&] { add_labels(frame); });
}

void MemoryPane::add_controls(const Frame& frame, Box& line) const {
  Canvas& canvas = frame.canvas;
  MemoryOptions& options = frame.options;
  const auto zoom = [&](bool possible, int change) {
    return possible ? std::function<void()>([&options, change] { options.zoom += change; })
                    : nullptr;
  };
  add_button(canvas, line, Edge::right, Icon::plus, "Zoom in (Ctrl+wheel)",
             zoom(can_enlarge(plan_, canvas.scale()), 1));
  add_button(canvas, line, Edge::right, Icon::minus, "Zoom out (Ctrl+wheel)",
             zoom(options.zoom > 0, -1));
  const std::vector<std::string> choices{"Value",
                                         "Last writer",
                                         "Write count",
                                         "Read count",
                                         "Bank",
                                         "Difference",
                                         options.raw ? "Declared types" : "Raw bytes"};
  const auto chosen = static_cast<std::size_t>(frame.player.colouring);
  const auto choose = [&options, &player = frame.player](std::size_t choice) {
    if (choice == replay::colouring_names.size()) {
      options.raw = !options.raw;
    } else {
      player.colouring = static_cast<Colouring>(choice);
    }
  };
  add_menu(canvas, line, Edge::right, 96,
           {name_on_side("colouring", frame.index), choices[chosen],
            "What the cells' colours and numbers show", choices, chosen, choose});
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
      const replay::Region* match = replay::counterpart(layout, frame.other->layout(), region);
      if (match != nullptr)
        characters = std::max(characters, characters_needed(*frame.other, *match));
    }
    characters_.push_back(characters);
  }
  stale_origin_ = stale_origin(frame.side);
  legend_.clear();
  plan_stale_ = true;
}

void MemoryPane::update_plan(const Frame& frame, Point room) {
  const Colouring colouring = frame.player.colouring;
  if (!changed(plan_key_, {room, frame.canvas.scale(), frame.options.zoom, colouring}) &&
      !plan_stale_) {
    return;
  }
  const bool shows_values = colouring == Colouring::value || colouring == Colouring::difference;
  const unsigned for_quantities = colouring == Colouring::bank ? 2 : 3;
  std::vector<PlanInput> inputs;
  inputs.reserve(regions_.size());
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    inputs.push_back({&regions_[i], titles_[i].width(frame.canvas),
                      shows_values ? characters_[i] : for_quantities});
  }
  plan_ = frame.canvas.on_grid()
              ? plan_memory_in_characters(inputs, room, frame.canvas.medium().character)
              : plan_memory(inputs, room, frame.canvas.scale(), frame.options.zoom);
  if (!reveal_ && frame.side.selected) reveal_ = frame.side.selected->offset;
  plan_stale_ = false;
  tiles_.reset();
}

void MemoryPane::reveal(const Frame& frame, Point room) {
  if (changed(selected_, frame.side.selected) && selected_) reveal_ = selected_->offset;
  const auto box = reveal_ ? box_in_plan(*reveal_, model::no_id) : std::nullopt;
  reveal_.reset();
  const Box visible =
      Box{{}, room}.moved({static_cast<float>(scroll_.x), static_cast<float>(scroll_.y)});
  if (!box || (visible.contains(box->min) && visible.contains(box->max))) return;
  scroll_ = {box->centre().x - (room.x / 2), box->centre().y - (room.y / 2)};
}

void MemoryPane::add_cells(const Frame& frame, Box visible) {
  Canvas& canvas = frame.canvas;
  visible_ = visible;
  origin_ = {visible.min.x - static_cast<float>(scroll_.x),
             visible.min.y - static_cast<float>(scroll_.y)};
  if (changed(tiles_key_, visible.moved({-origin_.x, -origin_.y})) || !tiles_) {
    tiles_ =
        canvas.collect([&] { add_tiles(canvas, plan_, regions_, frame.chooser(), tiles_key_); });
  }
  canvas.place(tiles_, origin_);
  add_target(frame);
}

void MemoryPane::add_labels(const Frame& frame) const {
  Canvas& canvas = frame.canvas;
  const Box visible = tiles_key_;
  for (const Grid& grid : plan_.grids)
    add_indices(canvas, grid, regions_[grid.region], origin_, visible);
  for (std::size_t i = 0; i < titles_.size(); ++i) {
    titles_[i].add(canvas, plan_.titles[i].moved(origin_), frame.side.point());
  }
  // Under every name that the selected bytes have.
  for (std::size_t i = 0; selected_ && i < regions_.size(); ++i) {
    const auto cell = regions_[i].cell_at(selected_->offset);
    if (!cell) continue;
    const auto [min, max] = plan_.box_of(i, *cell)->moved(origin_);
    const float reach = canvas.px(2);
    const Box ring{{min.x - reach, min.y - reach}, {max.x + reach - 1, max.y + reach - 1}};
    canvas.outline(ring.min, ring.max, canvas.colours().panel, reach, canvas.px(4));
    canvas.outline(ring.min, ring.max, canvas.colours().text, reach, canvas.px(2));
  }
}

std::optional<std::pair<std::size_t, replay::Cell>> MemoryPane::cell_at(Point point) const {
  const auto found = plan_.cell_at({point.x - origin_.x, point.y - origin_.y});
  if (!found) return std::nullopt;
  return std::pair(found->first, regions_[found->first].cell(found->second));
}

void MemoryPane::add_target(const Frame& frame) {
  const auto tip = [this, &side = frame.side](Point at) {
    const auto found = cell_at(at);
    return found ? describe_cell(side, side.layout().regions()[found->first], found->second) : "";
  };
  const auto select = [this, &player = frame.player, index = frame.index](Point at) {
    const auto found = cell_at(at);
    if (!found) return;
    player.select(index, found->second.range);
    player.lead(index);
  };
  const auto zoom = [this, &level = frame.options.zoom, scale = frame.canvas.scale()](
                        Point at, float turned) {
    if (turned > 0 ? !can_enlarge(plan_, scale) : level == 0) return;
    level += turned > 0 ? 1 : -1;
    if (const auto found = cell_at(at)) reveal_ = found->second.range.offset;
  };
  frame.canvas.target({.box = Box{{}, plan_.size}.moved(origin_),
                       .name = name_on_side("memory", frame.index),
                       .tip = tip,
                       .click = select,
                       .double_click = [zoom](Point at) { zoom(at, 1); },
                       .zoom = zoom});
}

std::optional<Box> MemoryPane::box_in_plan(std::int64_t byte, model::Id origin) const {
  const replay::Region* region = replay::region_at(regions_, byte, origin);
  if (region == nullptr || (origin != model::no_id && region->array != origin)) return std::nullopt;
  return plan_.box_of(region - regions_.data(), *region->cell_at(byte));
}

std::optional<Box> MemoryPane::box_of(std::int64_t byte, model::Id origin) const {
  const auto box = box_in_plan(byte, origin);
  return box ? std::optional(box->moved(origin_)) : std::nullopt;
}

std::optional<Box> MemoryPane::locate(const replay::Side& side, model::MemoryAddress address,
                                      unsigned width) const {
  std::optional<Box> box = box_of(address.offset(), address.origin());
  if (box) {
    const auto last = box_of(address.offset() + width - 1, address.origin());
    if (last && last->min.y == box->min.y) box->max.x = std::max(box->max.x, last->max.x);
  } else if (const replay::Region* near = side.layout().region_near(address)) {
    const std::size_t index = near - side.layout().regions().data();
    if (!titles_[index].warning.empty()) box = plan_.titles[index].moved(origin_);
  }
  return box && visible_.contains(box->centre()) ? box : std::nullopt;
}

}  // namespace smemlab::scene

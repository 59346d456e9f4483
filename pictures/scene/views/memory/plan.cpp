#include "scene/views/memory/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace smemlab::scene {
namespace {

using Heading = Grid::Heading;
using replay::Region;

constexpr float largest_fitted_value = 26;
constexpr float largest_value = 34;
constexpr float height_per_font = 0.86F;  // digits fill only half of a line

/// One way to size the cells. Lengths are at scale 1.
struct Sizing {
  float font = 0;                ///< 0 for an overview
  float side = 0;                ///< of an overview's square cells
  Point stretch{1, 1};           ///< enlarges the cells without changing their arrangement
  unsigned most_characters = 8;  ///< longer values are rounded
  bool spaced = true;  ///< on a grid of characters: a blank lies between a mark and the next value
  bool row_indices = true;  ///< of an array with several dimensions
};

/// Places boxes from left to right, and on a new line where the width runs out.
struct Flow {
  float width;
  Point gap;
  Point next{};
  Point size{};

  Point place(Point box) {
    if (next.x > 0 && next.x + box.x > width) next = {0, size.y + gap.y};
    const Point at = next;
    size = {std::max(size.x, at.x + box.x), std::max(size.y, at.y + box.y)};
    next.x += box.x + gap.x;
    return at;
  }
};

class Planner {
 public:
  Planner(std::span<const PlanInput> inputs, Point room, float scale, Point character = {})
      : inputs_(inputs), room_(room), scale_(scale), character_(character) {}

  [[nodiscard]] MemoryPlan lay_out(Sizing sizing) const {
    MemoryPlan plan;
    Flow flow{room_.x, snapped({12 * scale_, 3 * scale_})};
    const float title = snapped({0, std::round((title_size + 1) * scale_)}).y;
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      const std::size_t first = plan.grids.size();
      const Point grids = add_grids(plan, index, sizing);
      const float width = std::min(inputs_[index].title_width, room_.x);
      const Point at = flow.place(snapped({std::max(width, grids.x), title + grids.y}));
      plan.titles.push_back({at, {at.x + width, at.y + title}});
      for (Grid& grid : std::span(plan.grids).subspan(first)) {
        grid.origin = {grid.origin.x + at.x, grid.origin.y + at.y + title};
      }
    }
    plan.size = flow.size;
    return plan;
  }

  [[nodiscard]] bool fits(Sizing sizing) const {
    const Point size = lay_out(sizing).size;
    return size.x <= room_.x && size.y <= room_.y;
  }

  [[nodiscard]] Sizing largest_fit() const {
    for (auto font = static_cast<int>(largest_fitted_value); font >= least_value_size; --font) {
      const Sizing sizing{.font = static_cast<float>(font)};
      // Large values may wait for a size at which they have some air around them.
      const float air = font > 15 ? 1.25F : 1;
      if (fits(sizing) && fits({sizing.font, 0, {1, air}})) return sizing;
    }
    const Sizing rounded{.font = least_value_size + 1, .most_characters = 4};
    if (fits(rounded)) return rounded;
    Sizing sizing{.side = 14};
    while (sizing.side > 0.2F && !fits(sizing)) sizing.side *= 0.9F;
    // Where the titles alone overflow, shrinking the cells has bought nothing.
    return fits(sizing) ? sizing : Sizing{.font = least_value_size};
  }

  [[nodiscard]] Sizing stretched(Sizing sizing) const {
    const float most = sizing.font > 0 ? 1.8F : 3;
    for (float Point::* axis : {&Point::y, &Point::x}) {
      Sizing larger = sizing;
      while ((larger.stretch.*axis += 0.03F) <= most && fits(larger)) sizing = larger;
    }
    return sizing;
  }

 private:
  /// To whole characters, if the medium has a grid of them.
  [[nodiscard]] Point snapped(Point size) const {
    if (character_.x == 0) return size;
    return {std::round(size.x / character_.x) * character_.x,
            std::round(size.y / character_.y) * character_.y};
  }

  /// Places a region's grids from (0, 0), and returns their size.
  Point add_grids(MemoryPlan& plan, std::size_t index, Sizing sizing) const {
    constexpr std::int64_t few = 8;
    const Region& region = *inputs_[index].region;
    if (sizing.font == 0 && region.cell_count() <= few) sizing = {.font = least_value_size + 2};
    const float font = std::round(sizing.font * scale_);
    const auto characters =
        static_cast<float>(std::min(inputs_[index].characters, sizing.most_characters));
    Point cell = font > 0 ? Point{(characters * character_width(font)) + (0.3F * font),
                                  height_per_font * font}
                          : Point{sizing.side * scale_, sizing.side * scale_};
    float index_width = character_width(index_size * scale_);
    if (character_.x > 0) {
      cell = {(characters + (sizing.spaced ? 2 : 1)) * character_.x, character_.y};
      index_width = character_.x;
    }
    const std::int64_t widest = std::max<std::int64_t>(
        region.count, region.inner_shape.empty() ? 0 : region.inner_shape.back());
    const std::size_t digits =
        std::max(fmt::to_string(widest).size(), fmt::to_string(region.first).size());
    const bool has_gutter = sizing.row_indices || region.inner_shape.empty();
    const float gap = character_.x > 0 ? 2 * character_.x : 4 * scale_;
    const float gutter = has_gutter ? (static_cast<float>(digits) * index_width) + gap : 0;

    Flow flow{room_.x, snapped({8 * scale_, 2 * scale_})};
    for (Grid& grid : arrange(region, static_cast<std::int64_t>((room_.x - gutter) / cell.x))) {
      if (!has_gutter) grid.row_step = 0;
      grid.region = index;
      grid.font = font;
      grid.characters = static_cast<std::size_t>(characters);
      grid.cell = {cell.x * sizing.stretch.x, cell.y * sizing.stretch.y};
      const float caption = (static_cast<float>(grid.caption.size()) * index_width) + gap;
      const Point margin = snapped(
          {std::max(grid.row_step != 0 ? gutter : scale_, grid.caption.empty() ? 0 : caption),
           grid.heading == Heading::none ? scale_ : index_size * scale_});
      const Point at = flow.place(
          snapped({margin.x + (grid.cell.x * static_cast<float>(grid.columns)) + scale_,
                   margin.y + (grid.cell.y * static_cast<float>(grid.rows())) + scale_}));
      grid.origin = {at.x + margin.x, at.y + margin.y};
      plan.grids.push_back(std::move(grid));
    }
    return flow.size;
  }

  std::span<const PlanInput> inputs_;
  Point room_;
  float scale_;
  Point character_;
};

Sizing enlarged(Sizing sizing) {
  constexpr float largest_square = 12;
  if (sizing.font > 0) return {std::min(sizing.font * 1.3F, largest_value), 0, {1, 1.3F}};
  if (sizing.side * 2 <= largest_square) return {.side = sizing.side * 2};
  return {least_value_size + 2, 0, {1, 1.3F}};
}

}  // namespace

std::optional<Box> MemoryPlan::box_of(std::size_t region, std::int64_t cell) const {
  for (const Grid& grid : grids) {
    const std::int64_t within = cell - grid.first_cell;
    if (grid.region != region || within < 0 || within >= grid.cells) continue;
    const std::int64_t row = within / grid.columns;
    const std::int64_t column = within % grid.columns;
    return Box{grid.corner(row, column), grid.corner(row + 1, column + 1)};
  }
  return std::nullopt;
}

std::optional<std::pair<std::size_t, std::int64_t>> MemoryPlan::cell_at(Point point) const {
  for (const Grid& grid : grids) {
    const auto column =
        static_cast<std::int64_t>(std::floor((point.x - grid.origin.x) / grid.cell.x));
    const auto row = static_cast<std::int64_t>(std::floor((point.y - grid.origin.y) / grid.cell.y));
    const std::int64_t within = (row * grid.columns) + column;
    if (column < 0 || column >= grid.columns || row < 0 || within >= grid.cells) continue;
    return std::pair(grid.region, grid.first_cell + within);
  }
  return std::nullopt;
}

MemoryPlan plan_memory(std::span<const PlanInput> inputs, Point room, float scale, int zoom) {
  const Planner planner(inputs, room, scale);
  Sizing sizing = planner.largest_fit();
  if (zoom == 0 && planner.fits(sizing)) return planner.lay_out(planner.stretched(sizing));
  for (int level = 0; level < zoom; ++level) sizing = enlarged(sizing);
  const float scrollbar = 14 * scale;
  return Planner(inputs, {room.x - scrollbar, room.y}, scale).lay_out(sizing);
}

MemoryPlan plan_memory_in_characters(std::span<const PlanInput> inputs, Point room,
                                     Point character) {
  const Planner planner(inputs, room, 1, character);
  Sizing sizing{.font = character.y};
  sizing.spaced = planner.fits(sizing);
  const auto too_wide = [&] { return planner.lay_out(sizing).size.x > room.x; };
  sizing.row_indices = !too_wide();
  while (sizing.most_characters > 4 && too_wide()) --sizing.most_characters;
  if (too_wide()) sizing.row_indices = true;  // Leaving them out has bought nothing.
  return planner.lay_out(sizing);
}

bool can_enlarge(const MemoryPlan& plan, float scale) {
  return std::ranges::any_of(
      plan.grids, [&](const Grid& grid) { return grid.font < std::round(largest_value * scale); });
}

}  // namespace smemlab::scene

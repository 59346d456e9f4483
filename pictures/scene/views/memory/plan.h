#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "replay/region.h"
#include "scene/canvas.h"
#include "scene/views/memory/grid.h"

/// Where each cell of the memory picture goes. Lengths are in pixels, from the picture's corner.
namespace smemlab::scene {

// Font sizes at scale 1.
inline constexpr float index_size = small_size;
inline constexpr float title_size = 15;
inline constexpr float least_value_size = 11;

/// The width of a character of the code font, which is drawn on whole pixels.
inline float character_width(float font) { return std::ceil(font * 0.4774F); }

struct PlanInput {
  const replay::Region* region = nullptr;
  float title_width = 0;
  unsigned characters = 0;  ///< that its values need
};

struct MemoryPlan {
  std::vector<Box> titles;  ///< one for each region
  std::vector<Grid> grids;
  Point size;

  [[nodiscard]] std::optional<Box> box_of(std::size_t region, std::int64_t cell) const;

  /// The region and the cell at a point.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::int64_t>> cell_at(Point point) const;
};

/// At zoom 0, the largest cells with which everything fits in `room`. Each level enlarges them,
/// until values are as large as they get.
MemoryPlan plan_memory(std::span<const PlanInput> inputs, Point room, float scale, int zoom);

/// For a medium in which every character has one size: a cell is its value and a mark.
MemoryPlan plan_memory_in_characters(std::span<const PlanInput> inputs, Point room,
                                     Point character);

/// Whether a further level of zoom would change a plan.
bool can_enlarge(const MemoryPlan& plan, float scale);

}  // namespace smemlab::scene

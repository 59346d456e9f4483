#include "gui/views/memory/tile_grid.h"

#include <algorithm>
#include <cmath>

namespace smemlab::gui {
namespace {

/// The `side` of a grid that is `cells` long.
TileGrid::Axis tile_axis(const Grid& grid, float ImVec2::* side, std::int64_t cells, Box visible,
                         float least_size) {
  const auto group = static_cast<std::int64_t>(std::ceil(least_size / grid.cell.*side));
  const auto tile_at = [&](ImVec2 point, float margin) {
    const float tile =
        (point.*side - grid.origin.*side) / (grid.cell.*side * static_cast<float>(group));
    return std::clamp<std::int64_t>(static_cast<std::int64_t>(tile + margin), 0,
                                    (cells + group - 1) / group);
  };
  TileGrid::Axis axis;
  const std::int64_t end = tile_at(visible.max, 2);
  for (std::int64_t tile = std::min(tile_at(visible.min, -1), end); tile <= end; ++tile) {
    const std::int64_t cell = axis.cells.emplace_back(std::min(tile * group, cells));
    axis.pixels.push_back(grid.corner(cell, cell).*side);
  }
  return axis;
}

}  // namespace

TileGrid::TileGrid(const Grid& whole, Box visible, float least_size)
    : grid(whole),
      rows(tile_axis(whole, &ImVec2::y, whole.rows(), visible, least_size)),
      columns(tile_axis(whole, &ImVec2::x, whole.columns, visible, least_size)) {}

}  // namespace smemlab::gui

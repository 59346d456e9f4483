#include "scene/views/memory/tile_grid.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace smemlab::scene {
namespace {

/// The `side` of a grid that is `cells` long.
TileGrid::Axis tile_axis(const Grid& grid, float Point::* side, std::int64_t cells, Box visible,
                         float least_size) {
  const auto group = static_cast<std::int64_t>(std::ceil(least_size / grid.cell.*side));
  const auto tile_at = [&](Point point, float margin) {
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

/// Merges each `group` cells of a line into one tile. A tile's `top` line replaces what it had.
void merge_line(std::span<Look> tiles, std::span<const Look> line, std::size_t group, bool top) {
  for (std::size_t tile = 0, cell = 0; cell < line.size(); ++tile) {
    const std::size_t end = std::min(cell + group, line.size());
    if (top) tiles[tile] = line[cell++];
    while (cell < end) tiles[tile].merge(line[cell++]);
  }
}

}  // namespace

TileGrid::TileGrid(const Grid& whole, Box visible, float least_size)
    : grid(whole),
      rows(tile_axis(whole, &Point::y, whole.rows(), visible, least_size)),
      columns(tile_axis(whole, &Point::x, whole.columns, visible, least_size)) {}

std::vector<Look> TileGrid::looks(const LookChooser& chooser, Colour blank) const {
  const std::int64_t across = columns.size();
  std::vector<Look> all(rows.size() * across, {.fill = blank});
  if (all.empty()) return all;
  const std::int64_t left = columns.cells.front();
  const std::int64_t group = columns.cells[1] - left;
  std::vector<Look> line(columns.cells.back() - left);
  for (std::int64_t row = 0; row < rows.size(); ++row) {
    const std::span merged = std::span(all).subspan(row * across, across);
    for (std::int64_t y = rows.cells[row]; y < rows.cells[row + 1]; ++y) {
      const bool top = y == rows.cells[row];
      const std::int64_t first = (y * grid.columns) + left;
      const std::int64_t count = std::min<std::int64_t>(std::ssize(line), grid.cells - first);
      if (count <= 0) continue;
      const bool direct = top && group == 1;
      chooser.find_looks(grid.region, grid.first_cell + first,
                         (direct ? merged : std::span(line)).first(count));
      if (!direct) merge_line(merged, std::span(line).first(count), group, top);
    }
  }
  return all;
}

}  // namespace smemlab::scene

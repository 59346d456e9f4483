#pragma once

#include <cstdint>
#include <vector>

#include "scene/views/memory/looks.h"
#include "scene/views/memory/plan.h"

namespace smemlab::scene {

/// The visible part of a grid, in tiles of one cell or, where cells are too small, of several.
struct TileGrid {
  /// Where the tiles along one side begin, and where the last one ends.
  struct Axis {
    std::vector<std::int64_t> cells;
    std::vector<float> pixels;

    [[nodiscard]] std::int64_t size() const { return std::ssize(cells) - 1; }
  };

  /// A tile is at least `least_size` pixels wide and high.
  TileGrid(const Grid& whole, Box visible, float least_size);

  [[nodiscard]] Box box(std::int64_t row, std::int64_t column) const {
    return {{columns.pixels[column], rows.pixels[row]},
            {columns.pixels[column + 1], rows.pixels[row + 1]}};
  }
  [[nodiscard]] Box box() const {
    return {{columns.pixels.front(), rows.pixels.front()},
            {columns.pixels.back(), rows.pixels.back()}};
  }

  /// By row, then by column. A tile past the grid's last cell is filled with `blank`.
  [[nodiscard]] std::vector<Look> looks(const LookChooser& chooser, Colour blank) const;

  const Grid& grid;
  Axis rows;
  Axis columns;
};

}  // namespace smemlab::scene

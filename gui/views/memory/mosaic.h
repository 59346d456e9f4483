#pragma once

#include <utility>
#include <vector>

#include "gui/views/memory/tile_grid.h"

namespace smemlab::gui {

/// The fills of a grid's tiles.
class Mosaic {
 public:
  /// `colours` go by row, then by column.
  Mosaic(const TileGrid& tiles, std::vector<ImU32> colours)
      : xs_(tiles.columns.pixels), ys_(tiles.rows.pixels), colours_(std::move(colours)) {}

  /// Into the current window, with one rectangle for each run of a colour.
  void paint(ImVec2 origin) const;

 private:
  std::vector<float> xs_;
  std::vector<float> ys_;
  std::vector<ImU32> colours_;
};

}  // namespace smemlab::gui

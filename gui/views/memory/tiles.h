#pragma once

#include <span>
#include <string>
#include <vector>

#include "gui/views/fills.h"
#include "gui/views/memory/mosaic.h"
#include "gui/views/memory/painter.h"

namespace smemlab::gui {

/// The visible cells, prepared once and painted in every frame until something changes. Cells
/// under three pixels are merged, so the work is bounded by the pane's size.
class Tiles {
 public:
  Tiles() = default;
  Tiles(const Theme& theme, const MemoryPlan& plan, std::span<const replay::Region> regions,
        const Painter& painter, Box visible);

  /// `origin` is where the picture's corner lies on the screen.
  void paint(const Theme& theme, ImVec2 origin) const;

 private:
  /// A tile with more than a fill.
  struct Marked {
    Box box;
    Look look;
    ImU32 ink = 0;
    std::string text;
    float font = 0;
  };

  void add_marked(const Theme& theme, const TileGrid& tiles, std::span<const Look> looks,
                  const Painter& painter);
  void add_gaps(const Theme& theme, const TileGrid& tiles, std::int64_t fields);
  static void paint_marks(const Theme& theme, const Marked& tile, Box box);

  // In the order of painting.
  std::vector<Box> hatched_;
  std::vector<Mosaic> mosaics_;
  Fills lines_;  ///< gaps and outlines
  Fills bars_;
  std::vector<Marked> marked_;
};

}  // namespace smemlab::gui

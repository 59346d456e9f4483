#pragma once

#include "scene/views/memory/tile_grid.h"

namespace smemlab::scene {

/// Adds the visible cells, in the plan's coordinates. Cells under three pixels are merged, so the
/// work is bounded by the picture's size.
void add_tiles(Canvas& canvas, const MemoryPlan& plan, std::span<const replay::Region> regions,
               const LookChooser& chooser, Box visible);

}  // namespace smemlab::scene

#pragma once

#include "scene/canvas.h"
#include "scene/views/memory/plan.h"

namespace smemlab::scene {

/// The visible row and column indices, as many as have room.
void add_indices(Canvas& canvas, const Grid& grid, const replay::Region& region, Point origin,
                 Box visible);

}  // namespace smemlab::scene

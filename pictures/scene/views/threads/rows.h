#pragma once

#include <vector>

#include "scene/canvas.h"
#include "scene/views/threads/axes.h"

namespace smemlab::scene {

Colour read_fill(const Palette& colours);
Colour waiting_fill(const Palette& colours);

/// The cells of a chart, which a view can keep until the axes change.
void add_thread_rows(Canvas& canvas, const ThreadChart& chart, const ThreadAxes& axes);

}  // namespace smemlab::scene

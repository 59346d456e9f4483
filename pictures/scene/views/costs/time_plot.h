#pragma once

#include "scene/sides.h"
#include "scene/views/costs/time_table.h"

namespace smemlab::scene {

/// The colour of a side's bars.
Colour side_fill(Canvas& canvas, std::size_t side);

/// Whether a plot of this width has room for every bar's name and figure, in the current font.
bool bars_have_labels(const Canvas& canvas, const TimeTable& table, std::size_t sides, float width);

/// Plots all of the table's rows, however narrow that makes their bars.
void add_time_plot(Canvas& canvas, replay::Player& player, const TimeTable& table, Box box);

}  // namespace smemlab::scene

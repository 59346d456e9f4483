#pragma once

#include "scene/sides.h"
#include "scene/views/costs/time_table.h"

namespace smemlab::scene {

/// The colour of a side's bars.
Colour side_fill(Canvas& canvas, std::size_t side);

/// Plots as many of the table's first rows as have room for their names.
void add_time_plot(Canvas& canvas, replay::Player& player, const TimeTable& table, Box box);

}  // namespace smemlab::scene

#pragma once

#include "gui/views/costs/time_table.h"
#include "gui/views/view.h"

namespace smemlab::gui {

/// The colour of a side's bars.
ImU32 side_fill(const Theme& theme, std::size_t side);

/// Plots as many of the table's first rows as have room for their names.
void draw_time_plot(const Theme& theme, replay::Player& player, const TimeTable& table,
                    ImVec2 size);

}  // namespace smemlab::gui

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gui/theme/widgets.h"
#include "gui/views/threads/rows.h"

namespace smemlab::gui {

/// Draws the names of the rows left of the axes' box, then the chart. `race` is drawn boldly.
void paint_threads(const Theme& theme, const replay::Side& side, const ThreadChart& chart,
                   const ThreadAxes& axes, const ThreadRows& rows,
                   const std::optional<RaceLink>& race);

/// Explains the marks of charts with these totals.
std::vector<LegendEntry> thread_legend(const Theme& theme,
                                       std::span<const ThreadChart::Cell> totals);

}  // namespace smemlab::gui

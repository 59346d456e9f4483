#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/legend.h"
#include "scene/views/threads/rows.h"

namespace smemlab::scene {

/// Adds the names of the rows left of the axes' box, then the chart around `rows`, which come from
/// `add_thread_rows`. `race` is bold.
void add_threads(Canvas& canvas, const replay::Side& side, const ThreadChart& chart,
                 const ThreadAxes& axes, const std::shared_ptr<const Shapes>& rows,
                 const std::optional<RaceLink>& race);

/// Explains the marks of charts with these totals.
std::vector<LegendEntry> thread_legend(Canvas& canvas, std::span<const ThreadChart::Cell> totals);

}  // namespace smemlab::scene

#pragma once

#include "gui/theme/theme.h"
#include "gui/views/memory/plan.h"

namespace smemlab::gui {

/// The visible row and column indices, as many as have room.
void draw_indices(const Theme& theme, const Grid& grid, const replay::Region& region, ImVec2 origin,
                  Box visible);

}  // namespace smemlab::gui

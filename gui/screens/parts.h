#pragma once

#include <array>

#include "gui/panels/panes.h"
#include "gui/panels/source_panel.h"

/// What the workbench and a slide have in common.
namespace smemlab::gui {

using SourcePanels = std::array<SourcePanel, replay::Player::max_sides>;

void place_memory(Frame& frame, std::size_t column, Box area);
void place_timeline(Frame& frame, Box& area, float gap);  ///< cuts it off the bottom
void place_notices(Frame& frame, Box& area);              ///< cuts them off the top

}  // namespace smemlab::gui

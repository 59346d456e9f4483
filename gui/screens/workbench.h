#pragma once

#include "gui/screens/parts.h"

namespace smemlab::gui {

/// The everyday arrangement: the sidebar, and beside it sources, memories, the timeline and tabs.
void draw_workbench(Frame& frame, Box area, SourcePanels& sources);

}  // namespace smemlab::gui

#pragma once

#include "gui/screens/parts.h"

namespace smemlab::gui {

/// A lesson's page for a projector: large type, and only what the page needs.
void draw_slide(Frame& frame, Box area, SourcePanels& sources);

}  // namespace smemlab::gui

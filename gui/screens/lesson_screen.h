#pragma once

#include "gui/panels/diff_panel.h"
#include "gui/screens/parts.h"

namespace smemlab::gui {

/// One slide of a lesson: its text, one diff, two pictures and one timeline. A presenter sees the
/// same.
void draw_lesson_screen(Frame& frame, Box area, SourcePanels& sources, DiffPanel& diff);

}  // namespace smemlab::gui

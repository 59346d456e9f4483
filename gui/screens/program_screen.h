#pragma once

#include "gui/panels/diff_panel.h"
#include "gui/panels/panes.h"

namespace smemlab::gui {

/// Where one's own program opens: what is wrong and its code, beside one picture, or one of each
/// version.
void draw_program_screen(Frame& frame, Box area, DiffPanel& code);

}  // namespace smemlab::gui

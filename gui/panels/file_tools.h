#pragma once

#include "gui/panels/source_panel.h"
#include "gui/panels/toolbar.h"

namespace smemlab::gui {

/// Save, Reset, the list of a column's files, and the button that enlarges the source.
void add_file_tools(Toolbar& tools, Frame& frame, std::size_t column, SourcePanel& source);

}  // namespace smemlab::gui

#pragma once

#include "gui/panels/source_panel.h"

namespace smemlab::gui {

/// Two rows: what the column shows and how it ended; its launch and its engine, or its progress.
/// Without `source` it has no controls, as on a slide, and takes a third row if the second is full.
void draw_column_header(Frame& frame, std::size_t column, SourcePanel* source);

[[nodiscard]] float column_header_height(const Theme& theme);

}  // namespace smemlab::gui

#pragma once

#include <cstddef>

#include "gui/panels/frame.h"

/// The panels that keep no state of their own. Each fills the current pane from the cursor on.
namespace smemlab::gui {

/// The way home or back to the lesson, and the menu.
void draw_course_bar(Frame& frame);
void draw_menu_button(Frame& frame);

// The sidebar of a lesson.
void draw_slide_marks(Frame& frame, float room);
void draw_slide_text(Frame& frame);
void draw_slide_buttons(Frame& frame);
void draw_exercise(Frame& frame);
void draw_offer(Frame& frame);

/// The step's question, if it has one.
void draw_question(Frame& frame);
float question_height(const Frame& frame, float width);

/// One row for each parameter, or for each of those in `only`.
void draw_parameters(Frame& frame, std::optional<std::span<const std::string>> only = {});

/// The sidebar of a program or a trace.
void draw_program(Frame& frame);
/// The start of what it printed.
void draw_printed(Frame& frame, const model::Trace& trace);

// What a program is run with.
void draw_program_settings(Frame& frame);
/// For a file without a `main`.
void draw_launch_form(Frame& frame);
/// A button for each reference that could be the expected output.
void draw_offers(Frame& frame);
/// Keeps the present version, or ends the comparison with another.
void draw_version_link(Frame& frame);
float version_link_width(const Frame& frame);

/// Takes two rows.
void draw_engine_choice(Frame& frame);
// Its two parts, of a row each.
void draw_sources(Frame& frame);
void draw_schedule(Frame& frame, float width);

/// A column's part of a view, or why there is none.
void draw_picture(Frame& frame, std::size_t column, std::string_view view);
/// A tab for each of `scene::picture_views`.
void draw_picture_tabs(Frame& frame);
/// A lesson's stage: its name, how it ended, and where the run is from.
void draw_stage_header(Frame& frame, std::size_t column);

/// The tabs below the timeline, and the chosen one's contents.
void draw_details(Frame& frame);
void draw_findings(Frame& frame, std::size_t column);
void draw_commands(Frame& frame, std::size_t column);

void draw_notices(Frame& frame);

/// The presenter's second window.
void draw_speaker_notes(Frame& frame);

/// Acts on the keys that work anywhere in a window.
void handle_shortcuts(Frame& frame);

/// A dialog, shown on request.
void draw_shortcut_sheet(Frame& frame);

}  // namespace smemlab::gui

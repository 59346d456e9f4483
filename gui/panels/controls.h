#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gui/state/focus.h"
#include "gui/theme/widgets.h"
#include "presentation/heading.h"
#include "support/job.h"

/// Controls that several panels share. Each button is a landmark, named by its text.
namespace smemlab::gui {

struct ButtonLook {
  float width = 0;       ///< 0 for that of its text
  bool primary = false;  ///< filled with the accent colour
  std::string_view tip;
  std::string obstacle;  ///< if not empty, the button is disabled and this is its tip
};

bool button(const Theme& theme, const std::string& text, const ButtonLook& look = {});
float button_width(std::string_view text);
/// A button that is only its text.
bool link(const Theme& theme, const std::string& text, std::string_view tip = {});
bool tab(const Theme& theme, const std::string& title, bool chosen, std::string_view tip);

/// Gives a row of the window extra room, or gives that back to the memory.
void emphasis_button(Focus& focus, Emphasis row, const char* tip);

/// A row of a menu or a list, and a landmark.
bool choice(const std::string& text, bool selected);

ImU32 colour_of(const Palette& colours, presentation::Tone tone);

/// A word on a rounded patch of its colour, as high as a button.
void pill(const Theme& theme, std::string_view text, ImU32 colour);
float pill_width(const Theme& theme, std::string_view text);

/// A tinted box as wide as the pane and as high as its contents.
void callout(const Theme& theme, const char* id, ImU32 colour,
             const std::function<void()>& contents);

/// A bar of the given width with the activity on it.
void progress_bar(const Theme& theme, const Progress& progress, float width);

/// Puts the next item on the last one's line, so that `width` pixels end at the right edge.
void align_right(float width);

void heading(const Theme& theme, std::string_view text, float size = heading_size);

/// A small heading over a part of a sidebar.
void section(const Theme& theme, std::string_view title);

/// A child window that scrolls, with no background, above `reserved` pixels at the bottom.
void scrolling(const char* id, float reserved, const std::function<void()>& contents);

}  // namespace smemlab::gui

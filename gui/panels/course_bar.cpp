#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

bool menu_item(const char* text, const char* keys = nullptr, bool ticked = false,
               bool enabled = true) {
  const bool pressed = ImGui::MenuItem(text, keys, ticked, enabled);
  mark(text);
  return pressed;
}

void draw_menu(Frame& frame) {
  Preferences& preferences = frame.preferences;
  const bool in_lesson = frame.session.visit.has_value();
  if (menu_item("Open a program or a trace\u2026", "Ctrl+O")) frame.requests.open_dialog = true;
  if (menu_item("Present", "F5", false, in_lesson)) {
    frame.later([](Session& session) { session.set_presenting(true); });
  }
  if (menu_item("Speaker notes", "F6", frame.requests.speaker_notes, in_lesson)) {
    frame.requests.speaker_notes = !frame.requests.speaker_notes;
  }
  if (menu_item("Forget my progress in this lesson", nullptr, false, in_lesson)) {
    frame.later([](Session& session) { session.visit->start_again(); });
  }
  ImGui::Separator();
  for (const std::string_view name : theme_names) {
    const std::string text = fmt::format("Theme: {}", name);
    if (menu_item(text.c_str(), nullptr, preferences.theme == name)) preferences.theme = name;
  }
  if (menu_item("Moving values", nullptr, preferences.motion))
    preferences.motion = !preferences.motion;
  for (const std::string& monitor :
       frame.requests.monitors.size() > 1 ? frame.requests.monitors : std::vector<std::string>()) {
    const bool chosen = preferences.slides_screen == monitor;
    if (menu_item(("Present on " + replace_all(monitor, "#", " ")).c_str(), nullptr, chosen))
      preferences.slides_screen = chosen ? "" : monitor;
  }
  if (menu_item("Larger", "Ctrl++")) preferences.zoom_by(1);
  if (menu_item("Smaller", "Ctrl+-")) preferences.zoom_by(-1);
  if (menu_item("Reset the size and the panes", "Ctrl+0")) preferences.reset_layout();
  ImGui::Separator();
  if (menu_item("Shortcuts", "F1")) frame.requests.shortcut_sheet = true;
  if (menu_item("Quit", "Ctrl+Q")) frame.requests.quit = true;
}

}  // namespace

void draw_course_bar(Frame& frame) {
  const ScreenKind own = frame.session.comparison.columns().empty() && !frame.session.visit
                             ? ScreenKind::explore
                             : frame.session.own_screen();
  const bool goes_home = own == ScreenKind::explore;
  if (link(frame.theme,
           goes_home                   ? "\u2039 Home"
           : own == ScreenKind::lesson ? "\u2039 Back to the lesson"
                                       : "\u2039 Back to the report",
           goes_home ? "" : "Ctrl+E"))
    frame.session.focus.screen = goes_home ? ScreenKind::home : own;
  align_right(button_width("Menu"));
  draw_menu_button(frame);
}

void draw_menu_button(Frame& frame) {
  if (button(frame.theme, "Menu")) ImGui::OpenPopup("menu");
  if (!ImGui::BeginPopup("menu")) return;
  draw_menu(frame);
  ImGui::EndPopup();
}

}  // namespace smemlab::gui

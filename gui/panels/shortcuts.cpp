#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "gui/editor/commands.h"
#include "gui/panels/controls.h"
#include "gui/panels/dialog.h"
#include "gui/panels/panels.h"

namespace smemlab::gui {
namespace {

struct Shortcut {
  KeyHelp help;  ///< empty for a second chord with the same meaning
  ImGuiKeyChord chord;
  void (*act)(Frame&);
  bool while_typing = true;
};

/// A pointer left over the picture would keep a tooltip on every slide. It is back once it moves.
void turn_slide(Frame& frame, void (Session::*turn)()) {
  if (frame.session.presenting()) ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  frame.later(turn);
}

void run_again(Frame& frame) {
  frame.later([](Session& session) { session.comparison.run_by_key(); });
}

void toggle_presenting(Frame& frame) {
  frame.later([](Session& session) { session.set_presenting(!session.presenting()); });
}

void escape(Frame& frame) {
  if (frame.session.presenting()) toggle_presenting(frame);
}

void toggle_exploring(Frame& frame) {
  ScreenKind& screen = frame.session.focus.screen;
  const ScreenKind own = frame.session.own_screen();
  if (!frame.session.comparison.columns().empty() || frame.session.visit)
    screen = screen == own ? ScreenKind::explore : own;
}

void next_theme(Frame& frame) {
  const std::size_t next = (static_cast<std::size_t>(frame.theme.kind()) + 1) % theme_names.size();
  frame.preferences.theme = theme_names[next];
}

void larger(Frame& frame) { frame.preferences.zoom_by(1); }

constexpr auto shortcuts = std::to_array<Shortcut>({
    {{"Page Down", "Reveal, or go to the next step"},
     ImGuiKey_PageDown,
     [](Frame& frame) { turn_slide(frame, &Session::go_on); },
     false},
    {{"Page Up", "Go to the step before"},
     ImGuiKey_PageUp,
     [](Frame& frame) { turn_slide(frame, &Session::go_back); },
     false},
    {{"Ctrl+E", "Explore, or go back"}, ImGuiMod_Ctrl | ImGuiKey_E, toggle_exploring},
    {{"Z", "Enlarge a step's code, or show its pictures"},
     ImGuiKey_Z,
     [](Frame& frame) { frame.session.focus.code_enlarged = !frame.session.focus.code_enlarged; },
     false},
    {{"Ctrl+N", "New program"},
     ImGuiMod_Ctrl | ImGuiKey_N,
     [](Frame& frame) { frame.later(&Session::new_program); }},
    {{"Ctrl+Enter", "Run again, on the GPU if you chose it"},
     ImGuiMod_Ctrl | ImGuiKey_Enter,
     run_again},
    {{"Ctrl+.", "Cancel the run"},
     ImGuiMod_Ctrl | ImGuiKey_Period,
     [](Frame& frame) { frame.later(&Session::cancel); }},
    {{"Ctrl+O", "Open a program or a trace"},
     ImGuiMod_Ctrl | ImGuiKey_O,
     [](Frame& frame) { frame.requests.open_dialog = true; }},
    {{"Ctrl+S", "Save your own files"},
     ImGuiMod_Ctrl | ImGuiKey_S,
     [](Frame& frame) { frame.later(&Session::save); }},
    {{"F5", "Present, or stop presenting"}, ImGuiKey_F5, toggle_presenting},
    {{"Escape", "Stop typing, or stop presenting"}, ImGuiKey_Escape, escape, false},
    {{"F6", "Speaker notes, in a second window"},
     ImGuiKey_F6,
     [](Frame& frame) { frame.requests.speaker_notes = !frame.requests.speaker_notes; }},
    {{"Ctrl+T", "Next theme"}, ImGuiMod_Ctrl | ImGuiKey_T, next_theme},
    {{"Ctrl++", "Larger"}, ImGuiMod_Ctrl | ImGuiKey_Equal, larger},
    {{}, ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Equal, larger},
    {{"Ctrl+-", "Smaller"},
     ImGuiMod_Ctrl | ImGuiKey_Minus,
     [](Frame& frame) { frame.preferences.zoom_by(-1); }},
    {{"Ctrl+0", "Reset the size and the panes"},
     ImGuiMod_Ctrl | ImGuiKey_0,
     [](Frame& frame) { frame.preferences.reset_layout(); }},
    {{"F1", "This sheet"}, ImGuiKey_F1, [](Frame& frame) { frame.requests.shortcut_sheet = true; }},
    {{"Ctrl+Q", "Quit"},
     ImGuiMod_Ctrl | ImGuiKey_Q,
     [](Frame& frame) { frame.requests.quit = true; }},
});

bool pressed(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord); }

void draw_keys(const Frame& frame, const char* title, std::span<const KeyHelp> rows) {
  heading(frame.theme, title, text_size);
  if (!ImGui::BeginTable(title, 2)) return;
  ImGui::TableSetupColumn("keys", ImGuiTableColumnFlags_WidthFixed);
  for (const KeyHelp& row : rows) {
    ImGui::TableNextColumn();
    label(row.keys, frame.colours().accent);
    ImGui::TableNextColumn();
    wrapped_label(row.action);
  }
  ImGui::EndTable();
}

}  // namespace

void handle_shortcuts(Frame& frame) {
  if (ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) {
    if (pressed(ImGuiKey_Escape)) ImGui::ClosePopupsExceptModals();
    return;
  }
  const bool typing = ImGui::GetIO().WantTextInput;
  for (const Shortcut& shortcut : shortcuts) {
    if ((shortcut.while_typing || !typing) && pressed(shortcut.chord)) shortcut.act(frame);
  }
  const auto views = view_list();
  constexpr std::size_t digit_keys = 9;
  for (std::size_t i = 0; i < std::min(views.size(), digit_keys); ++i) {
    if (pressed(ImGuiMod_Ctrl | (ImGuiKey_1 + static_cast<int>(i)))) {
      frame.session.focus.show_view(views[i].name);
    }
  }
  if (typing || frame.session.focus.screen == ScreenKind::home) return;
  replay::Player& player = frame.session.comparison.playback.player;
  (frame.session.focus.screen != ScreenKind::explore ? handle_phase_keys
                                                     : handle_timeline_keys)(player);
}

void draw_shortcut_sheet(Frame& frame) {
  dialog(frame.theme, "Shortcuts", frame.requests.shortcut_sheet, {1220, 0}, [&] {
    std::vector<KeyHelp> window_keys{{"Ctrl+1 to 9", "Choose a view"}};
    for (const Shortcut& shortcut : shortcuts) {
      if (!shortcut.help.keys.empty()) window_keys.insert(window_keys.end() - 1, shortcut.help);
    }
    if (!ImGui::BeginTable("groups", 3, ImGuiTableFlags_SizingStretchSame)) return;
    ImGui::TableNextColumn();
    draw_keys(frame, "Lessons and the window", window_keys);
    ImGui::TableNextColumn();
    draw_keys(frame, "Time and memory", view_keys());
    ImGui::TableNextColumn();
    draw_keys(frame, "Writing code", editor_keys());
    ImGui::EndTable();
  });
}

}  // namespace smemlab::gui

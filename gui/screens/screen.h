#pragma once

#include <memory>

#include "gui/panels/diff_panel.h"
#include "gui/panels/open_dialog.h"
#include "gui/platform/image.h"
#include "gui/screens/parts.h"

namespace smemlab::gui {

/// All that is drawn into one ImGui context, which must be current for every call here.
class Screen {
 public:
  enum class Role : std::uint8_t { main, speaker_notes };

  Screen(Role role, Session& session, Preferences& preferences, Requests& requests)
      : role_(role), session_(session), preferences_(preferences), requests_(requests) {}

  /// Applies the theme, at a scale that suits the window and the screen's. Call between frames.
  void prepare(Size size, float screen_scale);

  /// One frame. True if it changed the session, so that other windows are out of date.
  bool draw();

  Views& views() { return views_; }

 private:
  void draw_main(Frame& frame, Box area);

  Role role_;
  Session& session_;
  Preferences& preferences_;
  Requests& requests_;
  Theme theme_;
  Views views_;
  SourcePanels sources_;
  DiffPanel diff_;
  OpenDialog open_dialog_;
};

}  // namespace smemlab::gui

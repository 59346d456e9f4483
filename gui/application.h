#pragma once

#include <chrono>
#include <memory>

#include "gui/platform/desktop.h"
#include "gui/platform/landmarks.h"
#include "gui/platform/window.h"
#include "gui/screens/screen.h"

namespace smemlab::gui {

/// The session in its windows. It sleeps whenever nothing on the screen would change.
class Application {
 public:
  /// Throws an `Error` if there is no display, or if `target` can't be opened.
  Application(Session::Setup setup, const Target& target, std::filesystem::path preferences_file);
  ~Application();

  /// Waits for something to happen, for `longest_wait` seconds at most, and draws it. False once
  /// the user has closed the window.
  bool turn(double longest_wait = 60);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  Views& views() { return main_->screen.views(); }
  [[nodiscard]] const Landmarks& landmarks() const { return main_->landmarks; }
  [[nodiscard]] bool shows_notes() const { return notes_ != nullptr; }
  [[nodiscard]] bool idle() const { return !main_->window.stale(); }
  [[nodiscard]] std::uint64_t frames_drawn() const { return frames_drawn_; }

 private:
  struct Display {
    Display(Application& owner, Screen::Role role, const std::string& title, Size size, Size least);

    Window window;
    Screen screen;
    Landmarks landmarks;
  };

  [[nodiscard]] double now() const;
  [[nodiscard]] double time_to_sleep() const;
  void invalidate();
  void animate();
  void tend_windows();
  void draw(Display& display);
  void keep_preferences();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::filesystem::path preferences_file_;
  Preferences preferences_;
  Preferences kept_preferences_;
  Requests requests_;
  Desktop desktop_;
  Session session_;
  std::unique_ptr<Display> main_;
  std::unique_ptr<Display> notes_;
  double last_turn_ = 0;
  double next_animation_ = 0;
  double next_keeping_ = 0;
  std::uint64_t frames_drawn_ = 0;
};

}  // namespace smemlab::gui

#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gui/application.h"
#include "process/process.h"
#include "runner/local_runs.h"
#include "support/files.h"

namespace smemlab::gui {

/// The real window on an X server of its own, with input from xdotool. The window's loop runs
/// only within these calls, so a test may look at its state between them. What doesn't happen in
/// time throws.
class WindowTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void open(const std::string& name) { open(Target{{name}}); }
  void open(const Target& target, bool from_recordings = false);

  void wait_until(const std::string& what, const std::function<bool()>& condition);

  /// Until no work is under way and the window has drawn all that it has to.
  void wait_for_rest();

  /// Makes the window draw again, with the pointer out of the way.
  void redraw();

  /// Scrolls to the landmark if it is clipped, and gives its centre.
  ImVec2 locate(const std::string& landmark);
  void click(const std::string& landmark) { click(locate(landmark)); }
  void click(ImVec2 point);
  void drag(const std::string& landmark, ImVec2 by);

  /// Keys as xdotool names them: "Left", "ctrl+o".
  void press(const std::vector<std::string>& keys);
  void type(const std::string& text);

  /// One xdotool command, all of whose events the window then takes in at once.
  void send(std::vector<std::string> arguments);

  Session& session() { return application->session(); }
  replay::Player& player() { return session().comparison.playback.player; }
  const Column& column(std::size_t index) { return session().comparison.columns().at(index); }

  TemporaryFolder home;
  std::optional<Application> application;

 private:
  void point_at(ImVec2 point);

  runner::LocalRuns runs_;
  std::optional<process::Process> server_;
};

}  // namespace smemlab::gui

#include "tests/gui/window_driver.h"

#include <array>
#include <cstdlib>
#include <stdexcept>

/// Mesa's renderer leaves allocations behind when it is unloaded, and then has no name to suppress
/// them by.
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "detect_leaks=0";
}

namespace smemlab::gui {
namespace {

constexpr auto patience = std::chrono::seconds(180);

process::Finished shell(const std::string& script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/bin/sh", "-c", script});
  return process::run_tool({arguments}, patience);
}

std::string number(float value) { return std::to_string(static_cast<int>(value)); }

}  // namespace

void WindowTest::SetUp() {
  for (const char* tool : {"xdotool", "Xvfb"}) {
    if (shell(R"(command -v "$0")", {tool}).status != 0) {
      GTEST_SKIP() << tool << " is not installed, so no real window can be driven";
    }
  }
  std::string display = ":";
  server_.emplace(
      process::Command{{"/bin/sh", "-c",
                        "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -r"}},
      process::Receivers{.output = [&](std::string_view digits) { display += digits; },
                         .errors = [](std::string_view) {}});
  while (!display.ends_with('\n'))
    ASSERT_FALSE(server_->poll(std::chrono::seconds(1))) << "Xvfb did not start";
  display.pop_back();
  setenv("DISPLAY", display.c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
}

void WindowTest::TearDown() { application.reset(); }

void WindowTest::open(const Target& target, bool from_recordings) {
  application.reset();
  application.emplace(Session::Setup{.runs = runs_,
                                     .settings = {.engine = model::Engine::sim},
                                     .recording = from_recordings,
                                     .data = home.path()},
                      target, home.path() / "window.json");
  wait_for_rest();
  point_at({1, 1});  // With no window manager, keys go to the window under the pointer.
}

void WindowTest::wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) throw std::runtime_error("gave up on: " + what);
    application->turn();
  }
}

void WindowTest::wait_for_rest() {
  application->turn(0);
  wait_until("rest", [&] { return !session().progress() && application->idle(); });
}

void WindowTest::redraw() {
  const std::uint64_t frames = application->frames_drawn();
  point_at({2, 2});
  point_at({1, 1});
  wait_until("a frame", [&] { return application->frames_drawn() > frames; });
  wait_for_rest();
}

ImVec2 WindowTest::locate(const std::string& landmark) {
  constexpr int most_notches = 30;
  wait_for_rest();
  for (int notch = 0; notch < most_notches; ++notch) {
    const auto area = application->landmarks().find(landmark);
    if (!area) throw std::runtime_error("nothing in the window is named " + landmark);
    const ImVec2 centre{(area->min.x + area->max.x) / 2, (area->min.y + area->max.y) / 2};
    if (!area->clipped) return centre;
    point_at(area->pane_centre);
    send({"click", centre.y > area->pane_centre.y ? "5" : "4"});
    wait_for_rest();
  }
  throw std::runtime_error(landmark + " stays clipped");
}

void WindowTest::click(ImVec2 point) {
  send({"mousemove", number(point.x), number(point.y), "click", "1"});
}

void WindowTest::drag(const std::string& landmark, ImVec2 by) {
  const ImVec2 start = locate(landmark);
  point_at(start);
  send({"mousedown", "1"});
  application->turn(0);
  point_at({start.x + by.x, start.y + by.y});
  application->turn(0);
  send({"mouseup", "1"});
  wait_for_rest();
}

void WindowTest::press(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    send({"key", key});
    wait_until("the key " + key, [&] { return application->idle(); });
  }
}

void WindowTest::type(const std::string& text) { send({"type", "--delay", "2", text}); }

void WindowTest::point_at(ImVec2 point) { send({"mousemove", number(point.x), number(point.y)}); }

void WindowTest::send(std::vector<std::string> arguments) {
  if (shell(R"(exec xdotool "$0" "$@")", std::move(arguments)).status != 0)
    throw std::runtime_error("xdotool failed");
  application->turn(0);
}

}  // namespace smemlab::gui

#include "bench/window/buffers.h"

#include <array>

#include "bench/window/measure.h"
#include "bench/window/unseen_window.h"

namespace smemlab::bench {
namespace {

/// Within the first buffer, at any size.
constexpr ImVec2 in_picture{640, 330};
constexpr int frames_of_a_gesture = 24;

std::array<double, 4> time_buffers(const std::filesystem::path& program, int size) {
  UnseenWindow window;
  window.session().open({.names = {program.string()}, .arguments = {std::to_string(size)}});
  window.settle();
  window.build_frame();
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(in_picture.x, in_picture.y);
  window.build_frame();
  const double still = mean_time(frames_of_a_gesture, [&] { window.build_frame(); });
  int turn = 0;
  const double zooming = mean_time(frames_of_a_gesture, [&] {
    io.AddMouseWheelEvent(0, turn++ < 2 * frames_of_a_gesture / 3 ? 0.25F : -0.25F);
    window.build_frame();
  });
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
  window.build_frame();
  const double dragging = mean_time(frames_of_a_gesture, [&] {
    io.AddMousePosEvent(in_picture.x + static_cast<float>(2 * turn++), in_picture.y);
    window.build_frame();
  });
  const double formula = wall_time([&] {
    window.player().inquire(0, {0, {{1, (static_cast<std::uint64_t>(size) + 1) * (size - 2)}}});
    window.settle();
  });
  return {still, zooming, dragging, formula};
}

}  // namespace

void measure_buffers(const std::filesystem::path& program) {
  const std::array large = time_buffers(program, 4096);
  const std::array small = time_buffers(program, 256);
  constexpr std::array names{"a still frame", "a zooming frame", "a dragging frame", "a formula"};
  for (std::size_t row = 0; row < names.size(); ++row)
    print_row(fmt::format("buffers of 4,096 x 4,096: {}, against 256 x 256 (ms)", names.at(row)),
              large.at(row), small.at(row));
}

}  // namespace smemlab::bench

#pragma once

#include <array>
#include <string_view>

#include "bench/window/unseen_window.h"

namespace smemlab::bench {

/// What the player does before each frame.
inline constexpr std::array<std::string_view, 4> motion_names = {"still", "stepping", "playing",
                                                                 "scrubbing"};

/// The mean time to move the player and build a frame, by motion and by the view that is open.
using FrameTimes = std::array<std::array<double, replay::view_names.size()>, motion_names.size()>;

/// Of what the window has open.
FrameTimes time_frames(UnseenWindow& window);

/// The medians over the core lessons.
FrameTimes time_lesson_frames(UnseenWindow& window);

/// A row for each motion, with the view that compares worst; or one with each view.
void print_frames(std::string_view workload, const FrameTimes& ours, const FrameTimes& lessons,
                  bool every_view);

}  // namespace smemlab::bench

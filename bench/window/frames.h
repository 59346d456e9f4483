#pragma once

#include <array>
#include <string_view>

#include "bench/window/unseen_window.h"

namespace smemlab::bench {

/// What the player does before each frame.
inline constexpr std::array<std::string_view, 4> motion_names = {"still", "stepping", "playing",
                                                                 "scrubbing"};

/// Each view with the colouring that the trace opens in, then the memory in each colouring.
inline constexpr std::size_t sights = replay::view_names.size() + replay::colouring_names.size();

/// The mean time to move the player and build a frame, by motion and by sight.
using FrameTimes = std::array<std::array<double, sights>, motion_names.size()>;

/// Of what the window has open.
FrameTimes time_frames(UnseenWindow& window);

/// The medians over the core lessons.
FrameTimes time_lesson_frames(UnseenWindow& window);

/// A row for each motion, with the sight that compares worst; or one with each sight.
void print_frames(std::string_view workload, const FrameTimes& ours, const FrameTimes& lessons,
                  bool every_sight);

}  // namespace smemlab::bench

#include "bench/window/frames.h"

#include <random>

#include "bench/window/measure.h"

namespace smemlab::bench {
namespace {

/// Stays in the block, so that a lesson's time doesn't include opening the next one.
void step_round(replay::Player& player) {
  const replay::Side& side = player.side(0);
  if (side.point().position == side.block()->activity.end()) player.seek(0, side.moment_at(0));
  player.step(replay::Stride::instruction, replay::Direction::forward);
}

void move_player(replay::Player& player, std::string_view motion, std::mt19937& random) {
  constexpr int steps_at_top_speed = 8;  // 500 a second, at 60 frames
  const replay::Side& side = player.side(0);
  if (motion == "stepping") {
    step_round(player);
  } else if (motion == "playing") {
    for (int step = 0; step < steps_at_top_speed; ++step) step_round(player);
  } else if (motion == "scrubbing") {
    player.seek(0, side.moment_at(random() % (side.block()->activity.end() + 1)));
  }
}

}  // namespace

FrameTimes time_frames(UnseenWindow& window) {
  constexpr int warming_frames = 4;
  constexpr int timed_frames = 60;
  replay::Player& player = window.player();
  const replay::Side& side = player.side(0);
  std::mt19937 random(1);
  FrameTimes times{};
  for (std::size_t view = 0; view < replay::view_names.size(); ++view) {
    window.session().focus.show_view(replay::view_names[view]);
    for (std::size_t motion = 0; motion < motion_names.size(); ++motion) {
      const auto frame = [&] {
        move_player(player, motion_names[motion], random);
        window.build_frame();
      };
      player.seek(0, side.moment_at(side.block()->activity.end() / 2));
      mean_time(warming_frames, frame);
      times[motion][view] = mean_time(timed_frames, frame);
    }
  }
  return times;
}

FrameTimes time_lesson_frames(UnseenWindow& window) {
  std::vector<FrameTimes> lessons;
  for (const std::string& lesson : window.core_lessons()) {
    window.open_lesson(lesson);
    lessons.push_back(time_frames(window));
  }
  FrameTimes medians{};
  for (std::size_t motion = 0; motion < motion_names.size(); ++motion) {
    for (std::size_t view = 0; view < replay::view_names.size(); ++view) {
      std::vector<double> times(lessons.size());
      std::ranges::transform(lessons, times.begin(),
                             [&](const FrameTimes& lesson) { return lesson[motion][view]; });
      medians[motion][view] = median(times);
    }
  }
  return medians;
}

void print_frames(std::string_view workload, const FrameTimes& ours, const FrameTimes& lessons,
                  bool every_view) {
  for (std::size_t motion = 0; motion < motion_names.size(); ++motion) {
    const auto print = [&](std::size_t view) {
      print_row(fmt::format("{}: a {} frame ({}), against a lesson's (ms)", workload,
                            motion_names[motion], replay::view_names[view]),
                ours[motion][view], lessons[motion][view]);
    };
    const auto ratio = [&](std::size_t view) { return ours[motion][view] / lessons[motion][view]; };
    std::size_t worst = 0;
    for (std::size_t view = 0; view < replay::view_names.size(); ++view) {
      if (every_view) print(view);
      if (ratio(view) > ratio(worst)) worst = view;
    }
    if (!every_view) print(worst);
  }
}

}  // namespace smemlab::bench

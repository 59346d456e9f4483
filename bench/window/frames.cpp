#include "bench/window/frames.h"

#include <random>

#include "bench/window/measure.h"

namespace smemlab::bench {
namespace {

constexpr std::size_t views = replay::view_names.size();

std::string_view sight_name(std::size_t sight) {
  return sight < views ? replay::view_names[sight] : replay::colouring_names[sight - views];
}

void show_sight(UnseenWindow& window, std::size_t sight) {
  window.session().focus.show_view(sight < views ? sight_name(sight) : "memory");
  if (sight >= views) window.player().colouring = *replay::colouring_named(sight_name(sight));
}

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
  constexpr int timed_frames = 50;
  replay::Player& player = window.player();
  const replay::Side& side = player.side(0);
  std::mt19937 random(1);
  FrameTimes times{};
  for (std::size_t sight = 0; sight < sights; ++sight) {
    show_sight(window, sight);
    for (std::size_t motion = 0; motion < motion_names.size(); ++motion) {
      const auto frame = [&] {
        move_player(player, motion_names[motion], random);
        window.build_frame();
      };
      player.seek(0, side.moment_at(side.block()->activity.end() / 2));
      mean_time(warming_frames, frame);
      times[motion][sight] = mean_time(timed_frames, frame);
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
    for (std::size_t sight = 0; sight < sights; ++sight) {
      std::vector<double> times(lessons.size());
      std::ranges::transform(lessons, times.begin(),
                             [&](const FrameTimes& lesson) { return lesson[motion][sight]; });
      medians[motion][sight] = median(times);
    }
  }
  return medians;
}

void print_frames(std::string_view workload, const FrameTimes& ours, const FrameTimes& lessons,
                  bool every_sight) {
  for (std::size_t motion = 0; motion < motion_names.size(); ++motion) {
    const auto print = [&](std::size_t sight) {
      print_row(fmt::format("{}: a {} frame ({}), against a lesson's (ms)", workload,
                            motion_names[motion], sight_name(sight)),
                ours[motion][sight], lessons[motion][sight]);
    };
    const auto ratio = [&](std::size_t sight) {
      return ours[motion][sight] / lessons[motion][sight];
    };
    std::size_t worst = 0;
    for (std::size_t sight = 0; sight < sights; ++sight) {
      if (every_sight) print(sight);
      if (ratio(sight) > ratio(worst)) worst = sight;
    }
    if (!every_sight) print(worst);
  }
}

}  // namespace smemlab::bench

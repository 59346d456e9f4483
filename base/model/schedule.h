#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace smemlab::model {

/// The order in which the simulator runs blocks, and a block's threads between two barriers.
enum class Schedule : std::uint8_t {
  lockstep,    ///< warps take turns at each memory access; lanes reconverge
  sequential,  ///< warp after warp, each until it must wait
  reversed,    ///< the same from the last block and warp, with the other side of a branch first
  random,      ///< seeded; a few blocks take turns, and the lanes of a warp are independent
};

inline constexpr std::array<std::string_view, 4> schedule_names{"lockstep", "sequential",
                                                                "reversed", "random"};

constexpr std::string_view name(Schedule schedule) {
  return schedule_names.at(static_cast<std::size_t>(schedule));
}

constexpr std::optional<Schedule> schedule_named(std::string_view name) {
  const auto found = std::ranges::find(schedule_names, name);
  if (found == schedule_names.end()) return std::nullopt;
  return static_cast<Schedule>(found - schedule_names.begin());
}

/// A schedule under which a racy launch gives another result.
struct FailingSchedule {
  Schedule schedule = Schedule::lockstep;
  std::uint64_t seed = 1;
  std::string symptom;  ///< follows "the program": "computes 12 values of `out` differently..."
};

/// What running the racy launches again under other schedules has shown.
struct ScheduleSearch {
  std::optional<FailingSchedule> found;
  std::uint32_t tried = 0;     ///< schedules
  std::uint32_t launches = 0;  ///< that were run again
  bool partial = false;        ///< there are racy launches that were not
  std::string skipped;         ///< why none was

  /// What came of it, in whole sentences.
  [[nodiscard]] std::string text() const;
};

}  // namespace smemlab::model

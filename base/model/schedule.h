#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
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
  const auto* found = std::ranges::find(schedule_names, name);
  if (found == schedule_names.end()) return std::nullopt;
  return static_cast<Schedule>(found - schedule_names.begin());
}

}  // namespace smemlab::model

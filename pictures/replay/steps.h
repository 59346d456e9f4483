#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/lanes.h"
#include "model/launch.h"
#include "model/trace.h"

namespace smemlab::replay {

/// How far one step goes. An access is one lane of a warp's instruction.
enum class Stride : std::uint8_t { access, instruction, line, barrier, block, launch };
inline constexpr std::array<std::string_view, 6> stride_names = {
    "access", "instruction", "line", "barrier", "block", "launch"};

/// Whether the lanes of its warp include a thread.
constexpr bool has_thread(model::LaneMask lanes, std::uint32_t thread) {
  return has_lane(lanes, thread % model::warp_size);
}

enum class Direction : std::int8_t { back = -1, forward = 1 };

/// The threads whose events a step stops at.
struct Follow {
  enum class Kind : std::uint8_t { all, warp, thread };
  Kind kind = Kind::all;
  std::uint32_t index = 0;

  /// The lanes of `event` that are followed.
  [[nodiscard]] model::LaneMask lanes_of(const model::Event& event) const;
  bool operator==(const Follow&) const = default;
};

/// All threads, then each warp, then each thread.
std::vector<Follow> follows_in(const model::Launch& launch);

/// A point in a block, which may lie within a warp's access.
struct Point {
  static constexpr unsigned all_lanes = model::warp_size;

  model::Position position = 0;
  unsigned lane = all_lanes;  ///< else the last event has happened only up to and with this lane

  /// The lanes of the last event that have happened.
  [[nodiscard]] model::LaneMask lanes_done() const {
    return lane >= all_lanes - 1 ? ~model::LaneMask{0} : (model::LaneMask{2} << lane) - 1;
  }
  auto operator<=>(const Point&) const = default;
};

/// A thread's next or previous one of `Replay::lines`, from one of them or from `std::nullopt` for
/// its first or last.
std::optional<std::uint32_t> line_step_beside(const model::Replay& replay, std::uint32_t thread,
                                              std::optional<std::uint32_t> from,
                                              Direction direction);

/// The next stop within a block, for a stride up to `barrier`. Its start and end are stops too.
Point step(const model::Program& program, const model::Activity& activity, Point from,
           Stride stride, Direction direction, Follow follow = {});

}  // namespace smemlab::replay

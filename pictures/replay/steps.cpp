#include "replay/steps.h"

#include <algorithm>
#include <bit>

namespace smemlab::replay {
namespace {

using model::Event;
using model::EventKind;
using model::LaneMask;
using model::Position;

Point next_access(const model::Activity& activity, Point from, Follow follow) {
  for (Position position = std::max<Position>(from.position, 1); position <= activity.end();
       ++position) {
    const Event& event = activity.events[position - 1];
    LaneMask lanes = event.is_shared_access() ? follow.lanes_of(event) : 0;
    if (position == from.position) lanes &= ~from.lanes_done();
    if (lanes != 0) return {position, static_cast<unsigned>(std::countr_zero(lanes))};
  }
  return {activity.end()};
}

Point previous_access(const model::Activity& activity, Point from, Follow follow) {
  for (Position position = from.position; position > 0; --position) {
    const Event& event = activity.events[position - 1];
    LaneMask lanes = event.is_shared_access() ? follow.lanes_of(event) : 0;
    if (position == from.position && from.lane != Point::all_lanes) {
      lanes &= (LaneMask{1} << from.lane) - 1;
    }
    if (lanes != 0) return {position, static_cast<unsigned>(std::bit_width(lanes)) - 1};
  }
  return {};
}

/// Decides whether a step stops after an event, the same in both directions.
struct Stops {
  const model::Program& program;
  const model::Activity& activity;
  Stride stride;
  Follow follow;

  [[nodiscard]] bool counts(const Event& event) const {
    if (event.kind == EventKind::release) return true;
    if (stride == Stride::barrier || !event.is_shown() || follow.lanes_of(event) == 0) return false;
    return stride == Stride::instruction || event.is_shared_access() ||
           event.kind == EventKind::warp_sync;
  }

  /// A step by line takes in all the events that follow each other on that line.
  [[nodiscard]] bool after(Position index) const {
    const Event& event = activity.events[index];
    if (!counts(event)) return false;
    if (stride != Stride::line || event.kind == EventKind::release) return true;
    while (++index < activity.end()) {
      const Event& next = activity.events[index];
      if (!counts(next)) continue;
      return next.kind == EventKind::release ||
             program.locate(next.site, next.path) != program.locate(event.site, event.path);
    }
    return true;
  }
};

}  // namespace

LaneMask Follow::lanes_of(const Event& event) const {
  if (kind == Kind::all) return event.lanes;
  if (kind == Kind::warp) return event.warp == index ? event.lanes : 0;
  if (event.warp != index / model::warp_size) return 0;
  return event.lanes & (LaneMask{1} << (index % model::warp_size));
}

std::vector<Follow> follows_in(const model::Launch& launch) {
  std::vector<Follow> all(1);
  for (std::uint32_t warp = 0; warp * model::warp_size < launch.block.count(); ++warp)
    all.push_back({Follow::Kind::warp, warp});
  for (std::uint32_t thread = 0; thread < launch.block.count(); ++thread)
    all.push_back({Follow::Kind::thread, thread});
  return all;
}

std::optional<std::uint32_t> line_step_beside(const model::Replay& replay, std::uint32_t thread,
                                              std::optional<std::uint32_t> from,
                                              Direction direction) {
  const auto way = static_cast<std::int64_t>(direction);
  const std::int64_t count = std::ssize(replay.lines);
  for (std::int64_t at = from      ? *from + way
                         : way > 0 ? 0
                                   : count - 1;
       at >= 0 && at < count; at += way) {
    const model::LineStep& line = replay.lines[at];
    if (line.warp == thread / model::warp_size && has_thread(line.lanes, thread)) return at;
  }
  return std::nullopt;
}

Point step(const model::Program& program, const model::Activity& activity, Point from,
           Stride stride, Direction direction, Follow follow) {
  const bool forward = direction == Direction::forward;
  if (stride == Stride::access) {
    return forward ? next_access(activity, from, follow) : previous_access(activity, from, follow);
  }
  const Stops stops{program, activity, stride, follow};
  if (forward) {
    Position position = from.position + (from.lane == Point::all_lanes ? 1 : 0);
    while (position < activity.end() && !stops.after(position - 1)) ++position;
    return {std::min(position, activity.end())};
  }
  Position position = std::max<Position>(from.position, 1) - 1;
  while (position > 0 && !stops.after(position - 1)) --position;
  return {position};
}

}  // namespace smemlab::replay

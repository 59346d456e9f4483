#include "scene/views/threads/wording.h"

#include <fmt/format.h>

#include "model/lanes.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {

using model::Position;

std::string part_text(const replay::Side& side, ThreadEvent part) {
  return event_text(side, part.event + 1, lane_bit(part.thread % model::warp_size));
}

std::string race_text(const replay::Side& side, const RaceLink& race) {
  return fmt::format("race: {}, then {}", part_text(side, race.earlier),
                     part_text(side, race.later));
}

std::string place_text(const replay::Side& side, const ThreadChart::Cell& cell, Position index,
                       std::uint32_t thread) {
  const model::Block& block = *side.block();
  if (cell.events == 0 && block.activity.events[index].kind != model::EventKind::release) {
    if (!replay::has_thread(cell.waiting | cell.diverged, thread)) return {};
    return event_text(side, side.index().event_of(thread, index + 1).value_or(index) + 1,
                      all_lanes);
  }
  std::string text = event_text(side, index + 1, all_lanes);
  if (cell.events > 1)
    text += fmt::format(", and {} of this warp", counted(cell.events - 1, "more event"));
  if (const auto race = race_at(block, index)) return text + "\n" + race_text(side, *race);
  return cell.faults == 0 ? text : text + "\n" + faults_text(cell.faults);
}

}  // namespace smemlab::scene

#include "replay/block_index.h"

#include <algorithm>

namespace smemlab::replay {

using model::Position;

BlockIndex::BlockIndex(const model::Block& block, const model::Launch& launch)
    : activity_(block.activity),
      strays_(find_strays(block.activity, launch)),
      accesses_(block.activity, launch.shared_bytes),
      samples_(block.activity.samples) {
  for (std::uint32_t index = 0; index < activity_.end(); ++index) {
    const model::Event& event = activity_.events[index];
    if (event.kind == model::EventKind::release) {
      barriers_.push_back(index + 1);
    } else if (event.is_shown() && event.warp < warps_.size()) {
      warps_[event.warp].push_back(index);
    }
  }
  for (const model::Fault& fault : block.faults) {
    if (fault.is_first_half()) continue;
    auto& positions = faults_[static_cast<std::size_t>(fault.kind)];
    if (positions.empty() || positions.back() <= fault.event) positions.push_back(fault.event + 1);
  }
}

std::size_t BlockIndex::barriers_before(Position position) const {
  return std::ranges::upper_bound(barriers_, position) - barriers_.begin();
}

FaultSet BlockIndex::fault_kinds() const {
  FaultSet kinds = 0;
  for (std::size_t kind = 0; kind < finding_kinds; ++kind) {
    if (!faults_[kind].empty()) kinds |= bit_of(static_cast<model::FindingKind>(kind));
  }
  return kinds;
}

std::optional<Position> BlockIndex::event_of(std::uint32_t thread, Position position) const {
  if (thread / model::warp_size >= warps_.size()) return std::nullopt;
  const auto& events = warps_[thread / model::warp_size];
  const auto takes_part = [&](std::uint32_t index) {
    return has_thread(activity_.events[index].lanes, thread);
  };
  const auto split = std::ranges::lower_bound(events, position);
  for (auto earlier = split; earlier != events.begin();) {
    --earlier;
    if (takes_part(*earlier) && activity_.events[*earlier].kind != model::EventKind::exit) {
      return *earlier;
    }
  }
  const auto first = std::ranges::find_if(events, takes_part);
  return first == events.end() ? std::nullopt : std::optional<Position>(*first);
}

}  // namespace smemlab::replay

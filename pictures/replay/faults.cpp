#include "replay/faults.h"

#include <algorithm>
#include <bit>

#include "replay/steps.h"

namespace smemlab::replay {

std::vector<model::FindingKind> kinds_in(FaultSet faults) {
  std::vector<model::FindingKind> kinds;
  for (; faults != 0; faults &= faults - 1) {
    kinds.push_back(static_cast<model::FindingKind>(std::countr_zero(faults)));
  }
  std::ranges::sort(kinds, model::is_graver);
  return kinds;
}

std::optional<model::FindingKind> gravest(FaultSet faults) {
  std::optional<model::FindingKind> found;
  for (; faults != 0; faults &= faults - 1) {
    const auto kind = static_cast<model::FindingKind>(std::countr_zero(faults));
    if (!found || model::is_graver(kind, *found)) found = kind;
  }
  return found;
}

std::span<const model::Fault> faults_of(const model::Block& block, model::Position event) {
  const auto [first, last] =
      std::ranges::equal_range(block.faults, event, {}, &model::Fault::event);
  return {first, last};
}

FaultSet faults_of(const model::Block& block, model::Position event, std::uint32_t thread) {
  FaultSet kinds = 0;
  for (const model::Fault& fault : faults_of(block, event)) {
    if (has_thread(fault.lanes, thread)) kinds |= bit_of(fault.kind);
  }
  return kinds;
}

model::LaneMask gravest_lanes(const model::Block& block, model::Position event) {
  const auto faults = faults_of(block, event);
  return faults.empty() ? 0 : std::ranges::min(faults, model::is_graver, &model::Fault::kind).lanes;
}

}  // namespace smemlab::replay

#include "replay/faults.h"

#include <algorithm>
#include <bit>

#include "replay/steps.h"

namespace smemlab::replay {

std::optional<trace::FindingKind> gravest(FaultSet faults) {
  if (faults == 0) return std::nullopt;
  return static_cast<trace::FindingKind>(std::countr_zero(faults));
}

std::span<const trace::Fault> faults_of(const trace::Block& block, trace::Position event) {
  const auto [first, last] =
      std::ranges::equal_range(block.faults, event, {}, &trace::Fault::event);
  return {first, last};
}

FaultSet faults_of(const trace::Block& block, trace::Position event, std::uint32_t thread) {
  FaultSet kinds = 0;
  for (const trace::Fault& fault : faults_of(block, event)) {
    if (has_thread(fault.lanes, thread)) kinds |= bit_of(fault.kind);
  }
  return kinds;
}

trace::LaneMask gravest_lanes(const trace::Block& block, trace::Position event) {
  const auto faults = faults_of(block, event);
  return faults.empty() ? 0 : std::ranges::min(faults, {}, &trace::Fault::kind).lanes;
}

}  // namespace smemlab::replay

#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "trace/trace.h"

namespace smemlab::replay {

inline constexpr std::size_t finding_kinds =
    static_cast<std::size_t>(trace::FindingKind::no_reuse) + 1;

/// A set of kinds of finding.
using FaultSet = std::uint16_t;
constexpr FaultSet bit_of(trace::FindingKind kind) {
  return static_cast<FaultSet>(1U << static_cast<unsigned>(kind));
}

/// The first of the kinds in the order of `FindingKind`, which begins with the gravest.
std::optional<trace::FindingKind> gravest(FaultSet faults);

/// The faults of the event with this index.
std::span<const trace::Fault> faults_of(const trace::Block& block, trace::Position event);

/// The kinds among them that mark one thread's lane.
FaultSet faults_of(const trace::Block& block, trace::Position event, std::uint32_t thread);

/// The lanes that the gravest of them marks; none if there is no fault.
trace::LaneMask gravest_lanes(const trace::Block& block, trace::Position event);

}  // namespace smemlab::replay

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "model/trace.h"

namespace smemlab::replay {

inline constexpr std::size_t finding_kinds = model::finding_kinds.size();

/// A set of kinds of finding.
using FaultSet = std::conditional_t<finding_kinds <= 16, std::uint16_t, std::uint64_t>;
constexpr FaultSet bit_of(model::FindingKind kind) {
  return static_cast<FaultSet>(FaultSet{1} << static_cast<unsigned>(kind));
}

/// The kinds that are about a cell, and not about a barrier, a bank or a whole array.
inline constexpr auto faults_of_cells = static_cast<FaultSet>(
    ~(bit_of(model::FindingKind::aliased_arrays) | bit_of(model::FindingKind::divergent_barrier) |
      bit_of(model::FindingKind::bank_conflict)));

/// The kinds in the set, gravest first.
std::vector<model::FindingKind> kinds_in(FaultSet faults);

/// See `model::is_graver`.
std::optional<model::FindingKind> gravest(FaultSet faults);

/// The faults of the event with this index.
std::span<const model::Fault> faults_of(const model::Block& block, model::Position event);

/// The kinds among them that mark one thread's lane.
FaultSet faults_of(const model::Block& block, model::Position event, std::uint32_t thread);

/// The lanes that the gravest of them marks; none if there is no fault.
model::LaneMask gravest_lanes(const model::Block& block, model::Position event);

}  // namespace smemlab::replay

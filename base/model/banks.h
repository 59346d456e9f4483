#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/activity.h"

namespace smemlab::model {

inline constexpr unsigned bank_count = 32;
inline constexpr unsigned bank_width = 4;

constexpr unsigned bank_of(std::int64_t offset) {
  return static_cast<unsigned>(static_cast<std::uint64_t>(offset) / bank_width % bank_count);
}

/// How the hardware serves one warp's access.
struct Wavefronts {
  std::vector<LaneMask> lanes;  ///< those served by each wavefront, in order
  unsigned conflicts = 0;       ///< wavefronts beyond what the width needs
};

/// Lanes whose access does not take place are left out.
Wavefronts wavefronts(const Activity& activity, const Event& event, std::uint32_t shared_bytes);

/// The lanes of an access that share one address.
struct Spot {
  std::uint32_t offset = 0;
  LaneMask lanes = 0;
  Id array = no_id;
};

struct BankCost {
  unsigned wavefronts = 0;
  unsigned conflicts = 0;
};

/// The counts of `wavefronts`, without allocating, for aligned spots. Those of a load or a store
/// must all differ, and those of an atomic have one lane each.
BankCost bank_cost(std::span<const Spot> spots, EventKind kind, unsigned width);

}  // namespace smemlab::model

#pragma once

#include "model/copy_groups.h"
#include "sim/op.h"

/// The stores of `cp.async`. Their data lands as late as it may, so that a read before the wait
/// gets the old value, unless the schedule has it land at once.
namespace smemlab::sim {

struct AsyncCopy {
  model::Event store;  ///< as it is recorded when it lands, but for its lanes
  std::array<model::MemoryAddress, warp_size> addresses;
  std::array<std::array<std::uint32_t, 4>, warp_size> words;
};

/// The handler of the store, whose slots are those of any other.
const Op* start_copy(Machine& machine, const Op* op);

/// The handler of a commit's or a wait's mark.
const Op* commit_or_wait(Machine& machine, const Op* op);

/// The handler of the op before an `Operation::arrival_of_copies`.
const Op* land_all_copies(Machine& machine, const Op* op);

}  // namespace smemlab::sim

#pragma once

#include <cstddef>

#include "sim/run/machine.h"

/// Under the lockstep schedule a block's warps mostly stand at the same op, and do much between two
/// accesses that no other warp can notice. Running each such op for all of them at once is several
/// times quicker than taking turns, and nothing but a clock can tell the two apart.
namespace smemlab::sim {

/// How a round of turns goes on.
struct RestOfRound {
  std::size_t next = 0;  ///< the warp whose turn it is
  std::size_t end = 0;   ///< the warps from `next` up to this have run a part of their turn
  int turn_left = Machine::turn_length;  ///< for each of those
};

bool may_run_abreast(const Machine& machine);

/// Runs the warp `first`, whose turn it is, with the following ones that stand where it does, for
/// as long as they agree. If no other warp is ready, that may be many rounds.
RestOfRound run_abreast(Machine& machine, std::size_t first, bool opens_round);

}  // namespace smemlab::sim

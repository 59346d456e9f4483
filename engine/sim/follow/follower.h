#pragma once

#include "sim/run/warp.h"

namespace smemlab::sim {

/// Sees each op of a run, and keeps something beside each value. Those that are not ops of their
/// own, or that end later than they start, tell it themselves.
class Follower {
 public:
  virtual ~Follower() = default;

  virtual void begin_block(Machine& /*machine*/) {}
  /// Runs an op for the running lanes.
  virtual const Op* run(Machine& machine, const Op* op) = 0;
  /// A call or a return has copied a register from one frame to another.
  virtual void pass(Frame& to, Slot slot, Frame& from, Slot value, LaneMask lanes) = 0;
  /// A shuffle is complete. `lanes_read` has the lane that each of the strand reads.
  virtual void shuffle(Machine& machine, const Strand& strand,
                       const Row<std::uint8_t>& lanes_read) = 0;
  /// So is a warp reduction.
  virtual void reduce(Machine& /*machine*/, const Strand& /*strand*/, LaneMask /*members*/) {}
  /// The running lanes have given a variable its garbage.
  virtual void unset_register(Machine& /*machine*/, Slot /*slot*/, model::Id /*variable*/) {}
  virtual void unset_stack(Machine& /*machine*/, const UnsetVariable& /*variable*/) {}
};

}  // namespace smemlab::sim

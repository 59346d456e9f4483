#pragma once

#include <array>
#include <vector>

#include "model/activity.h"

/// What running a kept block again on the simulator has shown, with each load giving what it gave
/// the first time.
namespace smemlab::model {

/// One lane's access: an index into `Activity::addresses`, or beyond those into
/// `Replay::constant_loads`.
using AccessId = std::uint32_t;

/// A set of the bytes that a block's loads and atomics have read. Zero is empty, the next numbers
/// are `AccessId`s plus one, then come the `slices`, and then the `joins`.
using SourceSet = std::uint32_t;

/// A `__constant__` variable that the block reads, as it was during the launch.
struct Constant {
  Id variable = no_id;
  std::vector<std::uint8_t> bytes;
};

/// No engine logs these.
struct ConstantLoad {
  CallPath path = 0;
  Id site = no_id;
  std::uint32_t position = 0;  ///< of the block, just after the thread's last access or barrier
  std::uint32_t constant = 0;  ///< in `Replay::constants`
  std::int32_t offset = 0;     ///< may lie outside the variable
  SourceSet address_from = 0;
  std::uint16_t thread = 0;
  std::uint16_t width = 0;
};

/// Some of the bytes of a load.
struct Slice {
  AccessId load = 0;
  std::uint16_t offset = 0;
  std::uint16_t size = 0;
};

/// Some bytes of a store that have sources of their own.
struct StoredPart {
  AccessId store = 0;
  SourceSet from = 0;
  std::uint8_t offset = 0;
  std::uint8_t size = 0;
  std::uint16_t is_copy = 0;  ///< `from` is one load or slice, and arrives byte for byte
};

/// A thread has passed a branch, stored to global memory, and come back to go the other way.
struct Turn {
  AccessId store = 0;  ///< its last before that
  SourceSet condition_from = 0;
};

/// Some lanes of a warp start on a source line.
struct LineStep {
  CallPath path = 0;
  std::uint32_t position = 0;  ///< of the block, just after their last access or barrier
  Id site = no_id;
  LaneMask lanes = 0;
  std::uint32_t warp = 0;
};

struct Replay {
  /// A longer block is not run again.
  static constexpr std::size_t most_accesses = 1'000'000;
  /// The block was followed to its end. Otherwise later accesses have no sources, and there are no
  /// lines.
  bool whole = false;
  // For each of `Activity::addresses`; empty if the block was not run again.
  std::vector<SourceSet> value_from;  ///< of a store beside its `parts`, or of an atomic's operands
  std::vector<SourceSet> address_from;
  std::vector<std::array<SourceSet, 2>> joins;  ///< each of two earlier sets

  std::vector<LineStep> lines;  ///< in each thread's order
  /// For each of `Activity::samples`, how many of `lines` had started when it was taken.
  std::vector<std::uint32_t> sample_steps;

  std::vector<Slice> slices;
  std::vector<StoredPart> parts;             ///< ordered by store
  std::vector<Turn> turns;                   ///< the first after a store, if memory decided it
  std::vector<ConstantLoad> constant_loads;  ///< in each thread's order
  std::vector<Constant> constants;

  [[nodiscard]] std::size_t first_slice() const {
    return 1 + value_from.size() + constant_loads.size();
  }
  [[nodiscard]] std::size_t first_join() const { return first_slice() + slices.size(); }
};

}  // namespace smemlab::model

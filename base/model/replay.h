#pragma once

#include <array>
#include <vector>

#include "model/activity.h"

/// What running a kept block again on the simulator has shown, with each load giving what it gave
/// the first time.
namespace smemlab::model {

/// One lane's access: an index into `Activity::addresses`.
using AccessId = std::uint32_t;

/// A set of a block's loads and atomics. Zero is empty, the next numbers are `AccessId`s plus one,
/// and those beyond are the `joins`, in order.
using SourceSet = std::uint32_t;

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
  // By access; empty if the block was not run again.
  std::vector<SourceSet> value_from;  ///< of a store, or of an atomic's operands
  std::vector<SourceSet> address_from;
  std::vector<std::array<SourceSet, 2>> joins;  ///< each of two earlier sets

  std::vector<LineStep> lines;  ///< in each thread's order
  /// For each of `Activity::samples`, how many of `lines` had started when it was taken.
  std::vector<std::uint32_t> sample_steps;
};

}  // namespace smemlab::model

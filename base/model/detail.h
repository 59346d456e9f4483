#pragma once

#include <cstdint>
#include <string>

namespace smemlab::model {

/// How much an engine tells of a run.
struct Detail {
  /// For viewing: the values of loads, snapshots, and the variables in the first `watched_blocks`
  /// of each launch. Without it, only pointers into shared memory are sampled, in block 0's warp 0.
  bool detailed = true;
  std::uint32_t watched_blocks = 4;

  // Kept for viewing, beyond the usual blocks.
  std::uint32_t wanted_launch = 0;
  std::int64_t wanted_block = -1;  ///< of that launch
  std::string wanted_writes;       ///< "out[3]": the last blocks that store to this element
};

}  // namespace smemlab::model

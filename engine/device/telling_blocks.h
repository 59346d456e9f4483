#pragma once

#include <vector>

#include "model/launch.h"

namespace smemlab::device {

/// The blocks that say most about a grid which is too large to run whole, as linear indices.
struct TellingBlocks {
  explicit TellingBlocks(model::Dim3 grid);

  std::vector<std::uint64_t> edges;  ///< the last, the corners and the middle of each side
  std::vector<std::uint64_t>
      sample;  ///< seeded; each comes with its neighbour, which it may race with
};

}  // namespace smemlab::device

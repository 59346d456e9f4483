#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "replay/block_state.h"
#include "replay/region.h"

namespace smemlab::replay {

/// What a cell holds, and what the block has done to it.
struct CellState {
  double number = 0;  ///< NaN outside the allocation
  Usage usage;
  std::uint8_t bank = 0;  ///< of its first byte
  bool written = false;   ///< wholly
  bool padding = false;
  bool outside = false;
};

/// A region's cells at one point.
struct Survey {
  std::vector<CellState> cells;

  // Of the finite numbers that have been written; `low > high` if there are none.
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

/// Quick enough for a picture of the largest memory to follow every step.
Survey survey(const model::Program& program, const Region& region, const BlockState& state);

}  // namespace smemlab::replay

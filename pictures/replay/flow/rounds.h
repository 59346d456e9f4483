#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/flow/flow.h"
#include "replay/side.h"

/// A block's run in the steps that a textbook draws. Each function needs a side that has a block.
namespace smemlab::replay {

/// What lies between two barriers.
struct Phase {
  model::Position end = 0;
  std::string label;  ///< "load", "step 4", "store"
};

/// The first is the block's start, and the last ends with the block.
std::vector<Phase> phases_of(const Side& side);

/// The stores to one array in which each cell is written once.
struct Round {
  std::string label;
  std::uint32_t area = 0;
  std::int64_t first_cell = 0;              ///< that of column 0
  std::map<std::int64_t, AccessId> stores;  ///< by column
};

/// A round that only copies each cell to another array is left out: its stores count as the round
/// that they copy.
struct Rounds {
  explicit Rounds(const Side& side);

  std::vector<Round> all;
  std::unordered_map<AccessId, std::pair<std::size_t, std::int64_t>>
      places;  ///< a store's round and column
  std::int64_t last_column = 0;
};

}  // namespace smemlab::replay

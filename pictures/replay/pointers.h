#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/trace.h"

namespace smemlab::replay {

/// A variable that points to the same place in shared memory in all threads.
struct Pointer {
  std::string name;               ///< "weights", "parts.keys", "buffers[1]"
  model::Id type = model::no_id;  ///< the pointer's own
  model::Id array = model::no_id;
  std::int64_t offset = 0;  ///< where it first points
  std::int64_t reach = 0;   ///< the end of the accesses on lines that name it, or else `offset`
  model::Location declared;
  bool swaps = false;  ///< it also takes one other place, as a double buffer's pointers do
};

/// The pointers of a block's launch, by offset. Left out are those that differ between threads,
/// those that walk along an array, and a callee's where the kernel has some of its own.
std::vector<Pointer> find_pointers(const model::Trace& trace, const model::Block& block);

}  // namespace smemlab::replay

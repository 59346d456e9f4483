#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/trace.h"
#include "replay/byte_range.h"
#include "replay/steps.h"

namespace smemlab::replay {

/// An address outside the array that its pointer came from, or at which nothing took place.
struct Stray {
  model::MemoryAddress address;
  Point first;  ///< of the first access to it
  std::uint8_t width = 0;
  bool misaligned = false;  ///< and within its array; else out of bounds

  [[nodiscard]] ByteRange range() const { return {address.offset(), width}; }
  [[nodiscard]] model::FindingKind kind() const {
    return misaligned ? model::FindingKind::misaligned : model::FindingKind::out_of_bounds;
  }
};

/// A block's first 65,536 stray addresses, ordered by offset.
std::vector<Stray> find_strays(const model::Activity& activity, const model::Launch& launch);

/// Those of `find_strays` that overlap a range.
std::vector<Stray> strays_at(std::span<const Stray> strays, ByteRange range);

}  // namespace smemlab::replay

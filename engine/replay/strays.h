#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "replay/byte_range.h"
#include "replay/steps.h"
#include "trace/trace.h"

namespace smemlab::replay {

/// An address outside the array that its pointer came from, or at which nothing took place.
struct Stray {
  trace::SharedAddress address;
  Point first;  ///< of the first access to it
  std::uint8_t width = 0;
  bool misaligned = false;  ///< and within its array; else out of bounds

  [[nodiscard]] ByteRange range() const { return {address.offset(), width}; }
  [[nodiscard]] trace::FindingKind kind() const {
    return misaligned ? trace::FindingKind::misaligned : trace::FindingKind::out_of_bounds;
  }
};

/// A block's first 65,536 stray addresses, ordered by offset.
std::vector<Stray> find_strays(const trace::Activity& activity, const trace::Launch& launch);

/// Those of `find_strays` that overlap a range.
std::vector<Stray> strays_at(std::span<const Stray> strays, ByteRange range);

}  // namespace smemlab::replay

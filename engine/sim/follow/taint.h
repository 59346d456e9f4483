#pragma once

#include <cstdint>

#include "model/program.h"

namespace smemlab::sim {

/// What `BadValues` knows of a value, or of one word of it.
template <typename Bits>
struct TaintOf {
  /// Marks the `origin` of a variable that nothing has set or used yet. The rest is its id plus
  /// one.
  static constexpr std::uint32_t unused_variable = 1U << 31;

  Bits bits = 0;  ///< that can't be trusted
  /// An index into the block's origins plus one. Zero in memory that nothing has written or read.
  std::uint32_t origin = 0;

  explicit operator bool() const { return bits != 0; }
  bool operator==(const TaintOf&) const = default;
};

using WordTaint = TaintOf<std::uint32_t>;
using Taint = TaintOf<std::uint64_t>;

}  // namespace smemlab::sim

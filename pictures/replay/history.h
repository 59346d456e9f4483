#pragma once

#include <cstdint>
#include <optional>

#include "model/trace.h"
#include "replay/byte_range.h"
#include "replay/faults.h"

namespace smemlab::replay {

/// One warp instruction's accesses to a cell.
struct Touch {
  model::LaneMask lanes = 0;  ///< those that touch the cell
  model::Access access;       ///< of the last of them
  FaultSet faults = 0;
};

/// What the access event with this index does to some bytes, whether or not it takes place.
Touch touch_of(const model::Block& block, model::Position event, ByteRange cell);

/// The store, by an earlier block, of what a cell holds when a block starts.
struct StaleSource {
  model::Moment moment;  ///< just after the store
  std::uint32_t thread = 0;
  model::Location location;
  /// Every block in between was kept. Otherwise one that wasn't may have stored the same value.
  bool certain = false;
};

/// Looks among the kept blocks that ran earlier on the same multiprocessor and ended with the very
/// bytes that `block` starts with.
std::optional<StaleSource> stale_source(const model::Trace& trace, const model::Block& block,
                                        ByteRange cell);

}  // namespace smemlab::replay

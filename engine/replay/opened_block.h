#pragma once

#include <memory>

#include "replay/block_index.h"
#include "replay/block_state.h"
#include "replay/layout.h"
#include "trace/trace.h"

namespace smemlab::replay {

/// All that is worked out once for a block, in time that grows with its length. The trace must
/// outlive it.
struct OpenedBlock {
  OpenedBlock(const trace::Trace& trace, const trace::Block& block);

  BlockIndex index;
  Layout layout;
  BlockState state;  ///< with its checkpoints, for each side to copy
};

/// Shares a trace and opens its long blocks, so that the thread that shows it never has to.
/// What was opened travels with the pointer and its copies, and is freed with the trace.
std::shared_ptr<const trace::Trace> prepare(trace::Trace trace);

/// The block as `prepare` opened it, or else opened now.
std::shared_ptr<const OpenedBlock> open_block(const std::shared_ptr<const trace::Trace>& trace,
                                              const trace::Block& block);

}  // namespace smemlab::replay

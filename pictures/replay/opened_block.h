#pragma once

#include <memory>
#include <mutex>

#include "model/trace.h"
#include "replay/block_index.h"
#include "replay/block_state.h"
#include "replay/flow/flow.h"
#include "replay/layout.h"

namespace smemlab::replay {

/// All that is worked out once for a block, in time that grows with its length. The trace must
/// outlive it.
struct OpenedBlock {
  OpenedBlock(const model::Trace& trace, const model::Block& block);

  BlockIndex index;
  Layout layout;
  BlockState state;  ///< with its checkpoints, for each side to copy

  /// Worked out when it is first asked for. Thread-safe.
  [[nodiscard]] const Flow& flow() const;

 private:
  const model::Trace& trace_;
  const model::Block& block_;
  mutable std::once_flag flow_made_;
  mutable std::optional<Flow> flow_;
};

/// Shares a trace and opens its long blocks, so that the thread that shows it never has to.
/// What was opened travels with the pointer and its copies, and is freed with the trace.
std::shared_ptr<const model::Trace> prepare(model::Trace trace);

/// The block as `prepare` opened it, or else opened now.
std::shared_ptr<const OpenedBlock> open_block(const std::shared_ptr<const model::Trace>& trace,
                                              const model::Block& block);

}  // namespace smemlab::replay

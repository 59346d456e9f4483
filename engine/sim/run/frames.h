#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "formula/terms.h"
#include "sim/follow/shadows.h"
#include "sim/follow/source_sets.h"
#include "sim/follow/taint.h"
#include "sim/op.h"

namespace smemlab::sim {

/// One activation of a function, shared by the lanes of a warp that came by the same calls.
struct Frame {
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };
  std::vector<Line> registers;
  Routine* routine = nullptr;
  Frame* caller = nullptr;
  const Op* call = nullptr;  ///< in the caller
  std::vector<Frame*> callees;
  LaneMask lanes = 0;  ///< in it or its callees
  std::uint32_t depth = 0;
  std::uint32_t local_start = 0;  ///< of its `.local` variables, in each thread's stack
  std::uint32_t local_end = 0;
  model::CallPath path = 0;
  Shadows<WordTaint> taints;
  Shadows<WordSources> sources;    ///< only in a replay
  Shadows<formula::TermId> terms;  ///< only for a formula; a wide register has one, in its low half

  [[nodiscard]] std::byte* base() { return reinterpret_cast<std::byte*>(registers.data()); }
};

/// Frames for the routines of one kernel. They are used again as they are, so that a call neither
/// allocates nor clears.
class Frames {
 public:
  /// Null if none is idle.
  Frame* take_idle(const Routine& routine) {
    if (routine.number >= idle_.size() || idle_[routine.number].empty()) return nullptr;
    Frame* frame = idle_[routine.number].back();
    idle_[routine.number].pop_back();
    return frame;
  }

  /// With all registers zero.
  Frame* make(Routine& routine) {
    if (routine.number >= idle_.size()) idle_.resize(routine.number + 1);
    Frame& frame = all_.emplace_back();
    frame.routine = &routine;
    frame.registers.resize((routine.register_bytes / sizeof(Frame::Line)) + 1);
    return &frame;
  }

  template <typename Visit>
  void for_each(Visit&& visit) {
    for (Frame& frame : all_) visit(frame);
  }

  void give_back(Frame* frame) { idle_[frame->routine->number].push_back(frame); }

 private:
  std::deque<Frame> all_;
  std::vector<std::vector<Frame*>> idle_;  ///< by `Routine::number`
};

}  // namespace smemlab::sim

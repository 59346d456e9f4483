#pragma once

#include <vector>

#include "analysis/wording.h"
#include "trace/lanes.h"

namespace smemlab::analysis {

/// Finds a block whose live threads wait at different barriers, or can never all arrive.
class DivergentBarriers {
 public:
  void begin_block();
  void arrive(const trace::Event& event, trace::Position position, const BlockLog& log);
  void release(BlockLog& log);
  void deadlock(unsigned live_threads, trace::Position end, BlockLog& log);

  /// From then on the threads are out of step, and what their order leads to is not reported.
  [[nodiscard]] bool diverged() const { return diverged_; }

 private:
  void report(unsigned absent, trace::Position end, BlockLog& log);

  std::vector<Waiters> barriers_;
  std::vector<trace::Fault> arrivals_;
  bool diverged_ = false;
};

void describe_divergent_barrier(const Wording& words, trace::Finding& finding);

}  // namespace smemlab::analysis

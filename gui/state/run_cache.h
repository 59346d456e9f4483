#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/state/plan.h"
#include "gui/state/workers.h"
#include "runs/runs.h"

namespace smemlab::gui {

/// Why there is no trace.
struct Failure {
  std::string message;
  std::vector<model::Diagnostic> diagnostics;  ///< of a compiler's error
  bool cancelled = false;
};

/// One run: under way, or ended with either a trace or a failure.
struct Run {
  std::string key;
  Task<SharedTrace> task;
  SharedTrace trace;
  std::optional<Failure> failure;
  bool is_derived = false;

  [[nodiscard]] bool ended() const { return !task.active(); }
};

/// Starts runs, and remembers the last ones so that going back a step is instant.
class RunCache {
 public:
  RunCache(const runs::Runs& runs, Workers& workers) : source_(runs), workers_(workers) {}

  /// The run of this request, started now unless it is under way or remembered. One that is not
  /// done has the trace of what it found until then, or with `only_done` is a failure.
  std::shared_ptr<Run> obtain(const model::Request& request, bool only_done);

  /// A run that is made of others, and is not remembered.
  std::shared_ptr<Run> derive(std::function<model::Trace(const Job&)> work);

  /// Collects what has ended, and stops what nobody holds any more.
  void collect();

  /// Whoever obtains a run from now on gets a new one.
  void forget() { runs_.clear(); }

 private:
  const runs::Runs& source_;
  Workers& workers_;
  /// Another process on the GPU wipes the shared memory that one launch leaves to the next, so GPU
  /// runs hold this one after the other.
  std::shared_ptr<std::mutex> gpu_turn_ = std::make_shared<std::mutex>();
  std::deque<std::shared_ptr<Run>> runs_;  ///< the latest to be obtained comes first
};

}  // namespace smemlab::gui

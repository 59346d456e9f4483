#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/state/plan.h"
#include "gui/state/workers.h"

namespace smemlab::gui {

/// Why there is no trace.
struct Failure {
  std::string message;
  std::vector<toolchain::Diagnostic> diagnostics;  ///< of a compiler's error
  bool cancelled = false;
};

/// One run: under way, or ended with either a trace or a failure.
struct Run {
  std::string key;
  Task<SharedTrace> task;
  SharedTrace trace;
  std::optional<Failure> failure;

  [[nodiscard]] bool ended() const { return !task.active(); }
};

/// Starts runs, and remembers the last ones so that going back a step is instant.
class Runs {
 public:
  explicit Runs(Workers& workers) : workers_(workers) {}

  /// The run of this recipe, started now unless it is under way or remembered.
  std::shared_ptr<Run> obtain(const Recipe& recipe);

  /// Collects what has ended, and stops what nobody holds any more.
  void collect();

  /// Whoever obtains a run from now on gets a new one.
  void forget() { runs_.clear(); }

 private:
  Workers& workers_;
  std::deque<std::shared_ptr<Run>> runs_;  ///< the latest to be obtained comes first
};

}  // namespace smemlab::gui

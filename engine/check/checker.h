#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/host/host_checks.h"
#include "model/detail.h"
#include "model/observer.h"
#include "model/trace.h"

namespace smemlab::check {

/// Receives what is worth keeping for viewing. Never called from two threads at once.
struct BlockSink {
  std::function<void(const model::Launch&)> launch;  ///< before the first of its blocks
  /// If empty, no block is kept. `is_wanted` unless it is only one of the first.
  std::function<void(const model::Block&, const model::Launch&, bool is_wanted)> block;
  model::Detail detail;  ///< says which further blocks are wanted
};

/// Runs every check on every block as it streams by, in bounded memory.
class Checker : public model::Observer {
 public:
  /// Where the runtime tells of the host's calls. It must know each allocation before a kernel uses
  /// it.
  [[nodiscard]] virtual HostChecks& host() = 0;

  /// Counts a launch that was not run, since it repeats an earlier one.
  virtual void count_repeat() = 0;

  // The state so far. These may be called from any thread at any time.
  [[nodiscard]] virtual std::vector<model::Finding> findings() const = 0;
  [[nodiscard]] virtual std::vector<model::LineTotals> lines() const = 0;
  [[nodiscard]] virtual model::Coverage coverage() const = 0;
};

/// `program` must outlive the checker.
std::unique_ptr<Checker> make_checker(const model::Program& program, BlockSink sink);

}  // namespace smemlab::check

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "check/element_watch.h"
#include "check/host/host_checks.h"
#include "model/detail.h"
#include "model/observer.h"
#include "model/trace.h"

namespace smemlab::check {

/// Receives what is worth keeping for viewing. Never called from two threads at once.
struct BlockSink {
  std::function<void(const model::Launch&)> launch;        ///< before the first of its blocks
  std::function<void(const model::LaunchTotals&)> totals;  ///< of the first launches; may be empty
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

  /// Null unless `Detail::wanted_element` names one. The caller settles it after each launch.
  [[nodiscard]] virtual ElementWatch* element_watch() = 0;

  /// The last launch with its placements, and whether the sink has been given it.
  [[nodiscard]] virtual std::pair<model::Launch, bool> last_launch() const = 0;
  /// Whether its blocks added to the findings of a kind.
  [[nodiscard]] virtual bool last_launch_has(model::FindingKind kind) const = 0;
  /// Whether they added to any advice that stands.
  [[nodiscard]] virtual bool last_launch_has_advice() const = 0;

  /// What only a second run of the last launch can settle.
  struct Suspects {
    /// The first block of each line that reads unwritten memory, and is no certain finding yet.
    std::map<std::pair<model::Space, model::Location>, std::uint64_t> unwritten;
    std::set<std::uint64_t> strays;  ///< the first blocks of new accesses outside an allocation
  };
  [[nodiscard]] virtual Suspects suspects() const = 0;
  /// Takes a value that such a run has followed from `block` to a use.
  virtual void add_followed(std::uint64_t block, const model::BadValue& value) = 0;
  /// Settles the unwritten reads whose values were followed to no use: they are findings if
  /// `stand`.
  virtual void settle_unwritten(bool stand) = 0;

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

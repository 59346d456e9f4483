#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "analysis/launch_facts.h"
#include "trace/finding.h"
#include "trace/observer.h"

/// Findings before they have words: counted by cause and place, each with its first occurrence.
namespace smemlab::analysis {

class Recording;

/// One thread's part in an event.
struct Part {
  trace::Position event = 0;
  trace::SharedAddress address;
  LineId line = 0;
  std::uint16_t thread = 0;
  std::uint8_t width = 0;  ///< zero unless a shared access
  trace::EventKind kind = trace::EventKind::load;
};

/// What makes occurrences one finding.
struct Cause {
  trace::FindingKind kind = trace::FindingKind::race;
  LineId line = 0;
  LineId other_line = 0;
  trace::Id array = trace::no_id;  ///< a `Catalog::declaration`
  std::uint64_t variant = 0;       ///< the analysis's own

  auto operator<=>(const Cause&) const = default;
};

/// The threads that wait at one barrier.
struct Waiters {
  trace::Id site = trace::no_id;
  trace::CallPath path = 0;
  unsigned count = 0;
  Part lowest;
};

/// Things that held for at least one occurrence.
enum Trait : std::uint8_t {
  across_warps = 1,  ///< the two threads were in different warps
  lost_update = 2,   ///< several threads read a cell and stored to it
  two_stores = 4,    ///< both accesses were stores
};

struct Tally {
  std::uint64_t count = 0;
  std::uint8_t traits = 0;

  // The rest describes the first occurrence.
  std::shared_ptr<const LaunchFacts> facts;
  std::uint64_t block = 0;
  Part part;
  std::optional<Part> earlier;
  std::shared_ptr<Recording> recording;  ///< its block, until that has been handed to the keeper

  struct Race {
    LineId last_barrier = 0;
  };
  struct Unwritten {
    std::uint16_t bytes = 0;   ///< of the 16 aligned ones around the access
    bool whole_array = false;  ///< the block is known to have written none of the array
  };
  struct Overrun {
    std::int64_t reach = 0;  ///< the end of the block's furthest access through the array
  };
  struct Conflict {
    unsigned wavefronts = 0;
    unsigned needed = 0;
    std::int64_t stride = 0;  ///< bytes between the first lanes that differ
  };
  struct Divergence {
    std::vector<Waiters> barriers;
    unsigned absent = 0;  ///< live threads at none of them: a deadlock
  };
  std::variant<std::monostate, Race, Unwritten, Overrun, Conflict, Divergence, trace::StrayAccess>
      detail;

  [[nodiscard]] trace::Moment moment(const Part& of) const {
    return {facts->launch.index, block, of.event + 1};
  }

  /// Adds the other's count and keeps the earlier occurrence, so the order of merging is no matter.
  void merge(Tally other);
};

using Ledger = std::map<Cause, Tally>;

void merge(Ledger& into, Ledger from);

/// Where the analyses of one block put what they find.
class BlockLog {
 public:
  BlockLog(std::shared_ptr<const LaunchFacts> facts, std::uint64_t block)
      : facts_(std::move(facts)), block_(block) {}

  [[nodiscard]] const LaunchFacts& facts() const { return *facts_; }

  /// Counts occurrences of a cause. `describe(Tally&)` is called for the block's first only.
  template <typename Describe>
  Tally& add(const Cause& cause, std::uint64_t count, Describe&& describe) {
    Tally& tally = ledger[cause];
    if (tally.count == 0) {
      tally.facts = facts_;
      tally.block = block_;
      describe(tally);
    }
    tally.count += count;
    return tally;
  }

  [[nodiscard]] bool is_recorded(trace::Position event) const { return event < recorded; }
  void mark(const trace::Fault& fault) {
    if (is_recorded(fault.event)) faults.push_back(fault);
  }

  Ledger ledger;
  std::vector<trace::Fault> faults;
  trace::Position recorded = 0;  ///< events before this are kept, and get faults

 private:
  std::shared_ptr<const LaunchFacts> facts_;
  std::uint64_t block_;
};

}  // namespace smemlab::analysis

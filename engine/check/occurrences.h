#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "check/excused_arrays.h"
#include "check/launch_facts.h"
#include "check/order/manner.h"
#include "model/finding.h"
#include "model/observer.h"

/// Findings before they have words: counted by cause and place, each with its first occurrence.
namespace smemlab::check {

class KeptBlock;

/// One thread's part in an event.
struct Part {
  model::Position event = 0;
  model::MemoryAddress address;
  LineId line = 0;
  std::uint16_t thread = 0;
  std::uint8_t width = 0;  ///< zero unless an access
  model::EventKind kind = model::EventKind::load;
  Strength strength = Strength::plain;
  model::Space space = model::Space::shared;
  std::optional<std::uint32_t> block;  ///< where it is another than that of the occurrence
};

/// Occurrences with equal causes are reported as one finding.
struct Cause {
  model::FindingKind kind = model::FindingKind::race;
  LineId line = 0;
  LineId other_line = 0;
  model::Id array = model::no_id;  ///< a `ProgramIndex::declaration`
  std::uint64_t variant = 0;       ///< the check's own

  auto operator<=>(const Cause&) const = default;
};

/// Things that held for at least one occurrence.
enum Trait : std::uint8_t {
  across_warps = 1,  ///< the two threads were in different warps
  lost_update = 2,   ///< several threads read a cell and stored to it
  two_stores = 4,    ///< both accesses were stores
  across_blocks = 8,
  through_volatile = 16,
  own_copy = 32,  ///< a thread touched the target of a copy that it had started itself
};

/// How often one cause was seen, and where first.
struct Occurrences {
  std::uint64_t count = 0;
  std::uint8_t traits = 0;
  std::int64_t reach = 0;  ///< of overruns of shared memory, where the furthest ends

  // The rest describes the first occurrence.
  std::shared_ptr<const LaunchFacts> facts;
  std::uint64_t block = 0;
  Part part;
  std::optional<Part> earlier;
  /// What those two touched, outside shared memory. Allocations and their names don't last.
  ElementName element;
  ElementName earlier_element;
  std::set<LineId> more_lines;            ///< of the causes that were joined to this one
  bool needs_block = true;                ///< kept for viewing
  std::shared_ptr<KeptBlock> kept_block;  ///< its block, until that has been handed to the sink

  std::any detail;  ///< the check's own

  [[nodiscard]] model::Moment moment(const Part& of) const {
    return {facts->launch.index, of.block.value_or(block), of.event + 1};
  }

  /// Adds the other's count and keeps the earlier occurrence, so the order of merging is no matter.
  void merge(Occurrences other);
};

using OccurrencesByCause = std::map<Cause, Occurrences>;

void merge(OccurrencesByCause& into, OccurrencesByCause from);

/// Makes one finding of several: `others` go, and `example` gets their counts, traits and lines.
void join(OccurrencesByCause& all, const Cause& example, std::span<const Cause> others);

/// Joins the causes of a kind that first occur in one launch and have one key, unless that is
/// empty. The earliest is the example.
void join_alike(OccurrencesByCause& all, model::FindingKind kind,
                std::string (*key)(const Cause&, const Occurrences&));

/// A place at which a block's threads seem to wait for others.
struct Handshake {
  enum class Kind : std::uint8_t { none, counter, flag, lock, named_barrier };
  Kind kind = Kind::none;
  LineId line = 0;
};

/// The lines of a block that have raced so often that following them further would cost much and
/// tell nothing: whatever else they race with would join the same finding.
class RacyLines {
 public:
  /// The blocks that are kept for viewing anyway are followed much further.
  explicit RacyLines(std::uint64_t block) : enough_(block < 4 ? 1U << 16 : 256) {}

  void add(LineId line, unsigned lanes) {
    auto known = std::ranges::find(lanes_, line, &Count::first);
    if (known == lanes_.end()) known = lanes_.insert(known, {line, 0});
    known->second += lanes;
  }

  [[nodiscard]] bool has(LineId line) const {
    return std::ranges::any_of(
        lanes_, [&](const Count& each) { return each.first == line && each.second >= enough_; });
  }

 private:
  using Count = std::pair<LineId, std::uint64_t>;
  std::vector<Count> lanes_;
  unsigned enough_;
};

/// Where the checks of one block put what they find.
class BlockLog {
 public:
  BlockLog(std::shared_ptr<const LaunchFacts> facts, std::uint64_t block,
           ExcusedArrays& excused_arrays)
      : excused(excused_arrays),
        racy_in_shared(block),
        racy_in_global(block),
        facts_(std::move(facts)),
        block_(block) {}

  [[nodiscard]] const LaunchFacts& facts() const { return *facts_; }

  /// Counts occurrences of a cause. `describe(Occurrences&)` is called for the block's first only.
  template <typename Describe>
  Occurrences& add(const Cause& cause, std::uint64_t count, Describe&& describe) {
    Occurrences& occurrences = by_cause[cause];
    if (occurrences.count == 0) {
      occurrences.facts = facts_;
      occurrences.block = block_;
      describe(occurrences);
    }
    occurrences.count += count;
    return occurrences;
  }

  [[nodiscard]] bool is_recorded(model::Position event) const { return event < recorded; }
  void mark(const model::Fault& fault) {
    if (is_recorded(fault.event)) faults.push_back(fault);
  }

  OccurrencesByCause by_cause;
  std::vector<model::Fault> faults;
  model::Position recorded = 0;  ///< events before this are kept, and get faults
  ExcusedArrays& excused;
  RacyLines racy_in_shared;
  RacyLines racy_in_global;
  LineId last_barrier = 0;  ///< that the block has passed
  Handshake handshake;      ///< the latest
  /// The block has passed a divergent barrier. What its threads' order leads to is not reported.
  bool out_of_step = false;

 private:
  std::shared_ptr<const LaunchFacts> facts_;
  std::uint64_t block_;
};

}  // namespace smemlab::check

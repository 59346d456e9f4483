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

/// Findings before they have words: counted by kind and place, each with its first occurrence.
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

/// The thread that made or first used a value.
inline Part part_of(const model::BadValue& value, LineId line) {
  return {
      .event = std::max<model::Position>(value.position, 1) - 1,
      .line = line,
      .thread = static_cast<std::uint16_t>(value.thread),
      .kind = value.is_from_warp_function() ? model::EventKind::exchange : model::EventKind::load,
      .space = model::Space::local};
}

/// The `Key::variant` of the read of a thread's own variable. No other read's is as large.
inline constexpr std::uint64_t unset_variant = ~std::uint64_t{0};

/// Occurrences with equal keys are reported as one finding.
struct Key {
  model::FindingKind kind = model::FindingKind::race;
  LineId line = 0;
  LineId other_line = 0;
  model::Id array = model::no_id;  ///< a `ProgramIndex::declaration`
  std::uint64_t variant = 0;       ///< the check's own

  auto operator<=>(const Key&) const = default;
};

/// Things that held for at least one occurrence.
enum Trait : std::uint16_t {
  across_warps = 1,  ///< the two threads were in different warps
  lost_update = 2,   ///< several threads read a cell and stored to it
  two_stores = 4,    ///< both accesses were stores
  across_blocks = 8,
  through_volatile = 16,
  own_copy = 32,           ///< a thread touched the target of a copy that it had started itself
  overwritten_first = 64,  ///< of a joined race: plain stores clash before any update does
  by_first_thread = 128,   ///< of its block
  in_inner_block = 256,    ///< one that is the last along no axis of the grid
  copy_over_copy = 512,    ///< an asynchronous copy was started to the target of another
  crowded_store = 1024,    ///< several lanes stored one value to the cell at once
};

/// How often one key was seen, and where first.
struct Occurrences {
  std::uint64_t count = 0;
  std::uint16_t traits = 0;
  std::int64_t reach = 0;  ///< of overruns, where the furthest ends

  // The rest describes the first occurrence.
  std::shared_ptr<const LaunchFacts> facts;
  std::uint64_t block = 0;
  Part part;
  std::optional<Part> earlier;
  /// What those two touched, outside shared memory. Allocations and their names don't last.
  ElementName element;
  ElementName earlier_element;
  std::set<LineId> more_lines;            ///< of the keys that were joined to this one
  bool needs_block = true;                ///< kept for viewing
  std::shared_ptr<KeptBlock> kept_block;  ///< its block, until that has been handed to the sink

  std::optional<model::BadValue> origin;  ///< of a value that was followed to its use
  std::any detail;                        ///< the check's own

  [[nodiscard]] model::Moment moment(const Part& of) const {
    return {facts->launch.index, of.block.value_or(block), of.event + 1};
  }

  /// Adds the other's count and keeps the earlier occurrence, so the order of merging is no matter.
  void merge(Occurrences other);
};

using OccurrencesByKey = std::map<Key, Occurrences>;

void merge(OccurrencesByKey& into, OccurrencesByKey from);

/// Makes one finding of several: `others` go, and `example` gets their counts, traits and lines.
void join(OccurrencesByKey& all, const Key& example, std::span<const Key> others);

/// Joins the keys of a kind that first occur in one launch and have one name, unless that is
/// empty. The earliest is the example.
void join_alike(OccurrencesByKey& all, model::FindingKind kind,
                std::string (*name_of)(const Key&, const Occurrences&));

/// A place at which a block's threads seem to wait for others.
struct Handshake {
  /// The later tell more. A `phase` is an `mbarrier`'s, and stale if nothing has arrived since the
  /// last wait.
  enum class Kind : std::uint8_t { none, counter, flag, phase, lock, named_barrier, stale_phase };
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
    if (line >= lanes_.size()) lanes_.resize(line + 1);
    lanes_[line] += lanes;
  }

  [[nodiscard]] bool has(LineId line) const {
    return line < lanes_.size() && lanes_[line] >= enough_;
  }

 private:
  std::vector<std::uint64_t> lanes_;  ///< by line
  unsigned enough_;
};

/// Where the checks of one block put what they find.
class BlockLog {
 public:
  /// `facts` must outlast it: counting each block as an owner would hold up the other threads.
  BlockLog(const std::shared_ptr<const LaunchFacts>& facts, std::uint64_t block,
           ExcusedArrays& excused_arrays)
      : excused(excused_arrays),
        racy_in_shared(block),
        racy_in_global(block),
        facts_(facts),
        block_(block) {}

  BlockLog(std::shared_ptr<const LaunchFacts>&&, std::uint64_t, ExcusedArrays&) = delete;

  [[nodiscard]] const LaunchFacts& facts() const { return *facts_; }

  /// Counts occurrences of a key. `describe(Occurrences&)` is called for the block's first only.
  template <typename Describe>
  Occurrences& add(const Key& key, std::uint64_t count, Describe&& describe) {
    Occurrences& occurrences = by_key[key];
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

  OccurrencesByKey by_key;
  std::vector<model::Fault> faults;
  model::Position recorded = 0;  ///< events before this are kept, and get faults
  ExcusedArrays& excused;
  RacyLines racy_in_shared;
  RacyLines racy_in_global;
  LineId last_barrier = 0;  ///< that the block has passed
  Handshake handshake;      ///< the latest
  /// By the offset of an `mbarrier`, and by warp.
  std::map<std::int64_t, std::array<LaneMask, model::warp_size>> waited_since_arrival;
  std::set<std::string_view> unchecked;  ///< for `Coverage::unchecked`
  /// The block has passed a divergent barrier. What its threads' order leads to is not reported.
  bool out_of_step = false;

 private:
  const std::shared_ptr<const LaunchFacts>& facts_;
  std::uint64_t block_;
};

}  // namespace smemlab::check

#include <fmt/format.h>

#include <algorithm>

#include "check/check.h"

namespace smemlab::check {
namespace {

/// Looks for a thread that reads a byte whose last writer is another thread. Every array that is
/// touched is counted, and is a finding only if it is never excused.
class Reuse final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override {
    writers_.clear();
    return accesses_in_step;
  }

  void access(const WarpAccess& access, BlockLog& log) override;
  bool is_done_with(model::Id array, const BlockLog& log) override {
    return log.excused.has(array);
  }

  [[nodiscard]] bool needs_repeats(const BlockLog& log) const override {
    return std::ranges::any_of(log.by_key, [&](const auto& entry) {
      return entry.first.kind == model::FindingKind::no_reuse &&
             !log.excused.has(entry.first.array);
    });
  }

 private:
  std::vector<std::uint16_t> writers_;  ///< by byte: the thread plus one
};

void Reuse::access(const WarpAccess& access, BlockLog& log) {
  ExcusedArrays& excused = log.excused;
  if (access.footprint.array != model::no_id && excused.has(access.footprint.array)) return;
  writers_.resize(access.facts.launch.shared_bytes);
  const bool reads = access.event.reads();
  const bool writes = access.event.writes();
  model::Id counted_array = model::no_id;
  access.footprint.for_each_spot([&](const model::Spot& spot) {
    if (excused.has(spot.array)) return;
    const unsigned lane = lowest_lane(spot.lanes);
    if (spot.array != counted_array) {
      counted_array = spot.array;
      log.add(
          {model::FindingKind::no_reuse, 0, 0, access.facts.program_index.declaration(spot.array)},
          1, [&](Occurrences& first) { first.part = access.part(lane); });
    }
    // Where several lanes touch a byte at once, any thread's partner may be another one.
    const std::uint16_t toucher = several(spot.lanes) ? 0xFFFF : access.thread(lane) + 1;
    // An asynchronous copy has nowhere else to go.
    bool reused = access.event.semantics.operation() == model::Operation::async_copy;
    for (std::uint16_t& writer : std::span(writers_).subspan(spot.offset, access.event.width)) {
      reused |= reads && writer != 0 && (writer != toucher || several(spot.lanes));
      if (writes) writer = toucher;
    }
    if (reused) excused.add(spot.array);
  });
}

void describe_no_reuse(const Wording& words, model::Finding& finding) {
  const model::SharedArray& array = *words.array(words.occurrences().part);
  finding.count = 1;
  finding.locations = {array.declared};
  finding.explain(model::Cause::private_data_in_shared);
}

bool is_reused(const Key& key, const OccurrencesByKey& /*all*/, const ExcusedArrays& excused) {
  return excused.has(key.array);
}

}  // namespace

const CheckDefinition no_reuse_check{.make = make_check<Reuse>,
                                     .describe = describe_no_reuse,
                                     .is_excused = is_reused,
                                     .keeps_block = false};

}  // namespace smemlab::check

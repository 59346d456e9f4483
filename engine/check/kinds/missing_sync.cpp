#include <fmt/format.h>

#include "check/check.h"

namespace smemlab::check {
namespace {

/// Counts the accesses to the target of a `cp.async` that come before its wait.
class EarlyAccesses final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override {
    was_overtaken_ = has_waited_since_ = false;
    return 0;
  }

  void early_access(const WarpAccess& access, LaneMask lanes, const Part& copy,
                    BlockLog& log) override {
    constexpr auto kind = model::FindingKind::missing_sync;
    Occurrences& all =
        log.add({kind, access.line, copy.line}, lane_count(lanes), [&](Occurrences& first) {
          first.part = access.part(lowest_lane(lanes));
          first.earlier = copy;
          first.detail = has_waited_since_;
          first.earlier->address = access.facts.attributed(copy.address);
        });
    if (copy.thread == access.part(lowest_lane(lanes)).thread) all.traits |= own_copy;
    log.mark({access.position, lanes, kind});
    if (access.event.kind != model::EventKind::store || access.line != copy.line) return;
    all.traits |= copy_over_copy;
    was_overtaken_ = true;
  }

  void event(const model::Event& event, model::Position /*position*/, BlockLog& /*log*/) override {
    has_waited_since_ |= was_overtaken_ && event.kind == model::EventKind::async_wait;
  }

 private:
  bool was_overtaken_ = false;  ///< some copy of the block
  bool has_waited_since_ = false;
};

/// An access that races with another thread's wait comes before that wait in one run, and after it
/// in the next. It is a race in both.
bool is_race_with_wait(const Key& key, const OccurrencesByKey& all,
                       const ExcusedArrays& /*excused*/) {
  return (all.at(key).traits & own_copy) == 0 && std::ranges::any_of(all, [&](const auto& entry) {
           const Key& other = entry.first;
           return other.kind == model::FindingKind::race &&
                  std::minmax(other.line, other.other_line) ==
                      std::minmax(key.line, key.other_line);
         });
}

/// A copy over another is why the access that waited for the older one comes too early.
void join_overtaken_copies(OccurrencesByKey& all) {
  std::vector<std::pair<Key, Key>> joined;
  for (const auto& [copy, overtaking] : all) {
    if ((overtaking.traits & copy_over_copy) == 0) continue;
    const auto read = std::ranges::find_if(all, [&](const auto& entry) {
      return entry.first.kind == copy.kind && entry.first.other_line == copy.line &&
             entry.second.part.kind == model::EventKind::load;
    });
    if (read != all.end() && read->first != copy) joined.emplace_back(read->first, copy);
  }
  for (const auto& [read, copy] : joined) join(all, read, {&copy, 1});
}

void describe_early_access(const Wording& words, model::Finding& finding) {
  const Occurrences& occurrences = words.occurrences();
  const Part& copy = *occurrences.earlier;
  const bool is_own = copy.thread == occurrences.part.thread;
  const bool is_overtaken =
      (occurrences.traits & copy_over_copy) != 0 && std::any_cast<bool>(occurrences.detail);
  finding.explain(
      is_overtaken ? model::Cause::ring_too_deep : model::Cause::copy_not_awaited,
      {{"starter", is_own ? "it" : words.thread(copy)},
       {"copy_line", words.line(copy)},
       {"others", is_own ? ""
                         : " A wait for a group covers only the thread's own copies, so "
                           "call `__syncthreads()` after it."}});
}

}  // namespace

/// What the host does too early, `HostChecks` finds.
const CheckDefinition missing_sync_check{.make = make_check<EarlyAccesses>,
                                         .describe = describe_early_access,
                                         .is_excused = is_race_with_wait,
                                         .join = join_overtaken_copies};

}  // namespace smemlab::check

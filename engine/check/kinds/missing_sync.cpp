#include <fmt/format.h>

#include "check/check.h"
#include "check/host/overlap.h"

namespace smemlab::check {
namespace {

/// Counts the accesses to the target of a `cp.async` that come before its wait.
class EarlyAccesses final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override { return 0; }

  void early_access(const WarpAccess& access, LaneMask lanes, const Part& copy,
                    BlockLog& log) override {
    constexpr auto kind = model::FindingKind::missing_sync;
    Occurrences& all =
        log.add({kind, access.line, copy.line}, lane_count(lanes), [&](Occurrences& first) {
          first.part = access.part(lowest_lane(lanes));
          first.earlier = copy;
          first.earlier->address = access.facts.attributed(copy.address);
        });
    if (copy.thread == access.part(lowest_lane(lanes)).thread) all.traits |= own_copy;
    log.mark({access.position, lanes, kind});
  }
};

/// An access that races with another thread's wait comes before that wait in one run, and after it
/// in the next. It is a race in both.
bool is_race_with_wait(const Cause& cause, const OccurrencesByCause& all,
                       const ExcusedArrays& /*excused*/) {
  return (all.at(cause).traits & own_copy) == 0 && std::ranges::any_of(all, [&](const auto& entry) {
           const Cause& other = entry.first;
           return other.kind == model::FindingKind::race &&
                  std::minmax(other.line, other.other_line) ==
                      std::minmax(cause.line, cause.other_line);
         });
}

void describe_early_access(const Wording& words, model::Finding& finding) {
  const Part& access = words.occurrences().part;
  const Part& copy = *words.occurrences().earlier;
  const bool is_own = copy.thread == access.thread;
  finding.message = fmt::format(
      "{}{}, but nothing has waited for the asynchronous copy to it that {} started ({})",
      words.where(), words.action(access), is_own ? "it" : words.thread(copy), words.line(copy));
  finding.remedy = fmt::format(
      "A copy's data is there only after a wait that covers it, and `__syncthreads()` is no such "
      "wait. Commit the copy and "
      "then wait for its group, or wait at its barrier or pipeline, before {}.{}",
      words.line(access),
      is_own ? ""
             : " A wait for a group covers only the thread's own copies, so call `__syncthreads()` "
               "after it.");
}

}  // namespace

model::Finding describe_missing_sync(const Overlap& overlap, const model::Program& program) {
  model::Finding finding{.kind = model::FindingKind::missing_sync, .space = model::Space::global};
  const auto& [work, host, element] = overlap;
  const std::string host_place = place_of(host, program, finding);
  const std::string work_place = place_of(work, program, finding);
  finding.message = fmt::format("the host {} {} ({}), but has not waited for {}, which {} it ({})",
                                verb(host.kind), element.text, host_place, work.work.name,
                                verb(work.kind), work_place);
  finding.remedy =
      fmt::format("{} returns before its work is done. Call `{}` before {}.",
                  work.work.stack.empty() ? "A launch" : "That call",
                  work.work.turn.stream == model::legacy_stream ? "cudaDeviceSynchronize()"
                                                                : "cudaStreamSynchronize(stream)",
                  host_place);
  return finding;
}

/// What the host does too early, `HostChecks` finds.
const CheckDefinition missing_sync_check{.make = make_check<EarlyAccesses>,
                                         .describe = describe_early_access,
                                         .is_excused = is_race_with_wait};

}  // namespace smemlab::check

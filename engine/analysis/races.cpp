#include "analysis/races.h"

#include <fmt/format.h>

#include <algorithm>

namespace smemlab::analysis {
namespace {

using trace::EventKind;

std::string ordering_remedy(const Wording& words, const Part& first, const Part& second) {
  const Tally& tally = words.tally();
  const bool one_warp = (tally.traits & across_warps) == 0;
  const std::string_view barrier = one_warp ? "`__syncwarp()`" : "`__syncthreads()`";
  const std::string_view lanes =
      one_warp ? "The lanes of a warp need not run in step, and `volatile` does not make them. "
               : "";
  const trace::Location last_barrier =
      words.facts().catalog.location(std::get<Tally::Race>(tally.detail).last_barrier);
  if (words.location(first) < last_barrier && last_barrier < words.location(second)) {
    return fmt::format(
        "The barrier at {} does not stop a fast thread from coming round to {} again while others "
        "are still at {}. Add a second barrier, `__syncthreads()`, after {}.",
        words.line(last_barrier), words.line(first), words.line(second), words.line(second));
  }
  if (first.line == second.line) {
    return fmt::format(
        "{0}Read into a local variable, call {1}, then write, and call {1} again before the next "
        "read. Keep those calls outside any `if` that only some threads take.",
        lanes, barrier);
  }
  const bool mixed = first.kind == EventKind::atomic || second.kind == EventKind::atomic;
  return fmt::format("{}{}Call {} between {} and {}, at a place that {} reaches.", lanes,
                     mixed ? "An atomic is safe only against other atomics. " : "", barrier,
                     words.line(first), words.line(second),
                     one_warp ? "the whole warp" : "every thread");
}

std::string remedy(const Wording& words) {
  const Tally& tally = words.tally();
  if ((tally.traits & lost_update) != 0) {
    return "Several threads read this cell and write it back, so updates get lost. Make it one "
           "step with `atomicAdd` (or `atomicMax`, `atomicOr`, ...), or give each thread a cell "
           "of its own and combine them after a barrier.";
  }
  const auto is_swap = [&](const Part& part) {
    return part.kind == EventKind::atomic &&
           words.facts().catalog.mentions(words.location(part), "atomicCAS");
  };
  if ((is_swap(tally.part) && tally.earlier->kind == EventKind::load) ||
      (is_swap(*tally.earlier) && tally.part.kind == EventKind::load)) {
    return "If the read only starts the `atomicCAS` loop, it does no harm, but it is simple to "
           "avoid: start from any guess, since a failed `atomicCAS` returns the real value. "
           "Otherwise call `__syncthreads()` between the two.";
  }
  const auto [first, second] = std::minmax(
      *tally.earlier, tally.part, [](const Part& a, const Part& b) { return a.line < b.line; });
  if (first.line == second.line && (tally.traits & two_stores) != 0) {
    return "The threads store different values, and any of them may be the one that stays. Index "
           "the array so that each thread has a cell of its own, or let only one thread store.";
  }
  return ordering_remedy(words, first, second);
}

}  // namespace

void report_races(const Step& step, std::span<const Clash> clashes, LineId last_barrier,
                  BlockLog& log) {
  const bool stores = step.event.kind == EventKind::store;
  const bool shared_cell = stores && std::ranges::any_of(clashes, [&](const Clash& clash) {
                             return clash.line == step.line && clash.with_store;
                           });
  const auto read_first = [&](const Clash& clash) {
    return clash.with_load && clash.line <= step.line;
  };
  const bool updates = shared_cell && std::ranges::any_of(clashes, read_first);
  const Clash::Lanes* lowest = nullptr;
  LaneMask all = 0;
  for (const Clash& clash : clashes) {
    const LaneMask lanes = clash.racing.mask;
    if (lanes == 0) continue;
    const Cause cause{trace::FindingKind::race, std::min(step.line, clash.line),
                      std::max(step.line, clash.line)};
    Tally& tally = log.add(cause, lane_count(lanes), [&](Tally& first) {
      first.part = step.part(lowest_lane(lanes));
      first.earlier = clash.racing.met;
      first.detail = Tally::Race{last_barrier};
    });
    if (clash.across_warps) tally.traits |= across_warps;
    if (updates && (read_first(clash) || clash.line == step.line)) tally.traits |= lost_update;
    if (stores && clash.racing.met.kind == EventKind::store) tally.traits |= two_stores;
    if (lowest_lane(lanes) < lowest_lane(all)) lowest = &clash.racing;
    all |= lanes;
  }
  if (lowest != nullptr) {
    log.mark({step.position, all, trace::FindingKind::race, lowest->met.event, lowest->met.thread});
  }
}

void describe_race(const Wording& words, trace::Finding& finding) {
  const Tally& tally = words.tally();
  const auto [reader, writer] = tally.part.kind == EventKind::load
                                    ? std::pair(tally.part, *tally.earlier)
                                    : std::pair(*tally.earlier, tally.part);
  const std::string other_name = words.element(writer);
  finding.message = fmt::format(
      "{}{} while {} {} {}{} ({}), with no barrier between", words.where(), words.action(reader),
      words.thread(writer), verb(writer.kind),
      reader.kind == writer.kind ? "another value to it" : "it",
      other_name == words.element(reader) ? "" : " as " + other_name, words.line(writer));
  finding.remedy = remedy(words);
}

}  // namespace smemlab::analysis

#include "analysis/divergent_barriers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.h"

namespace smemlab::analysis {
namespace {

using trace::Location;

/// A barrier's own line, and the calls that lead to it as far as is needed to tell it from others.
std::vector<Location> telling_lines(const trace::Program& program, const Waiters& barrier,
                                    const std::vector<Waiters>& all) {
  const auto lines_of = [&](const Waiters& waiters) {
    std::vector<Location> lines;
    for (const trace::Site& frame : program.stack(waiters.site, waiters.path)) {
      lines.push_back(frame.location);
    }
    return lines;
  };
  std::vector<Location> lines = lines_of(barrier);
  std::size_t needed = 1;
  for (const Waiters& other : all) {
    if (&other == &barrier) continue;
    const auto others = lines_of(other);
    const std::size_t common = std::ranges::mismatch(lines, others).in1 - lines.begin();
    needed = std::max(needed, common + 1);
  }
  lines.resize(std::min(lines.size(), needed));
  return lines;
}

}  // namespace

void DivergentBarriers::begin_block() {
  barriers_.clear();
  arrivals_.clear();
  diverged_ = false;
}

void DivergentBarriers::arrive(const trace::Event& event, trace::Position position,
                               const BlockLog& log) {
  const Part part{.event = position,
                  .line = log.facts().catalog.line(event.site, event.path),
                  .thread = static_cast<std::uint16_t>((event.warp * trace::warp_size) +
                                                       lowest_lane(event.lanes)),
                  .kind = event.kind};
  auto barrier = std::ranges::find_if(barriers_, [&](const Waiters& waiters) {
    return waiters.site == event.site && waiters.path == event.path;
  });
  if (barrier == barriers_.end()) {
    barrier = barriers_.insert(barrier, {event.site, event.path, 0, part});
  }
  barrier->count += lane_count(event.lanes);
  if (part.thread < barrier->lowest.thread) barrier->lowest = part;
  if (log.is_recorded(position))
    arrivals_.push_back({position, event.lanes, trace::FindingKind::divergent_barrier});
}

void DivergentBarriers::release(BlockLog& log) {
  if (barriers_.size() > 1) report(0, 0, log);
  barriers_.clear();
  arrivals_.clear();
}

void DivergentBarriers::deadlock(unsigned live_threads, trace::Position end, BlockLog& log) {
  for (const Waiters& waiters : barriers_) live_threads -= std::min(live_threads, waiters.count);
  report(live_threads, end, log);
}

void DivergentBarriers::report(unsigned absent, trace::Position end, BlockLog& log) {
  if (std::exchange(diverged_, true)) return;
  for (const trace::Fault& arrival : arrivals_) log.mark(arrival);
  std::set<Location> places;
  for (const Waiters& barrier : barriers_) {
    const auto lines = telling_lines(log.facts().catalog.program(), barrier, barriers_);
    places.insert(lines.begin(), lines.end());
  }
  Cause cause{.kind = trace::FindingKind::divergent_barrier,
              .variant = barriers_.empty() ? log.facts().launch.kernel : 0};
  for (const Location place : places) {
    cause.variant =
        (cause.variant * 0x100000001B3) + (std::uint64_t{place.file} << 24) + place.line;
  }
  log.add(cause, 1, [&](Tally& first) {
    std::ranges::sort(barriers_, {}, [](const Waiters& waiters) { return waiters.lowest.event; });
    first.part = barriers_.empty() ? Part{.event = end - 1} : barriers_.back().lowest;
    if (barriers_.size() > 1) first.earlier = barriers_.front().lowest;
    std::ranges::sort(barriers_, {}, [](const Waiters& waiters) { return waiters.lowest.thread; });
    first.detail = Tally::Divergence{barriers_, absent};
  });
}

void describe_divergent_barrier(const Wording& words, trace::Finding& finding) {
  const auto& [barriers, absent] = std::get<Tally::Divergence>(words.tally().detail);
  std::vector<std::string> clauses;
  for (const Waiters& barrier : barriers) {
    const auto lines = telling_lines(words.program(), barrier, barriers);
    finding.locations.insert(finding.locations.end(), lines.begin(), lines.end());
    std::string& clause = clauses.emplace_back(words.thread(barrier.lowest));
    clause += barrier.count == 1 ? " waits"
                                 : fmt::format(" and {} wait", counted(barrier.count - 1, "other"));
    const bool is_copy = std::any_of(barriers.data(), &barrier, [&](const Waiters& other) {
      return telling_lines(words.program(), other, barriers) == lines;
    });
    clause += is_copy ? " at another one there (each use of a macro or an inlined function is a "
                        "barrier of its own)"
                      : " at the barrier at " + words.line(barrier.lowest);
    if (lines.size() > 1) clause += ", called from " + words.line(lines.back());
  }
  if (absent > 0) {
    clauses.push_back(fmt::format("{} can never go on from a `__syncwarp`, shuffle or vote",
                                  counted(absent, "thread")));
  }
  finding.message = fmt::format("{}{}", words.where(), fmt::join(clauses, ", while "));
  finding.remedy =
      absent > 0
          ? "Every lane named in a warp function's mask must reach that call. Name only the lanes "
            "that do, or move the call out of the branch."
          : "All threads of a block must reach the same `__syncthreads()`. Move it out of the "
            "`if`, or give its loop the same number of rounds in every thread, and guard only the "
            "work.";
}

}  // namespace smemlab::analysis

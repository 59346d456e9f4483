#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "check/bypasses.h"
#include "check/check.h"
#include "support/text.h"

namespace smemlab::check {
namespace {

/// The threads that wait at one barrier.
struct Waiters {
  model::Id site = model::no_id;
  model::CallPath path = 0;
  model::Semantics said;
  unsigned count = 0;
  Part lowest;
  Bypasses::Threads threads{};
};

struct DivergenceDetail {
  std::vector<Waiters> barriers;
  unsigned absent = 0;          ///< live threads at none of them: a deadlock
  Bypasses::Skippers skippers;  ///< of the first
};

/// Finds a block whose live threads wait at different barriers, skip one, or can never all arrive.
class DivergentBarriers final : public Check {
 public:
  Interests begin_block(const LaunchFacts& facts) override;

  void event(const model::Event& event, model::Position position, BlockLog& log) override {
    if (event.kind == model::EventKind::arrive) arrive(event, position, log);
    if (event.kind == model::EventKind::release) release(log);
    if (event.kind == model::EventKind::bypass) bypasses_.add(event, position);
    if (event.kind == model::EventKind::exit) exited_[event.warp] |= event.lanes;
  }

  void finish(const BlockEnding& ending, BlockLog& log) override {
    if (ending.how == model::BlockEnd::deadlocked)
      deadlock(ending.live_threads, ending.position, log);
  }

 private:
  void arrive(const model::Event& event, model::Position position, const BlockLog& log);
  void release(BlockLog& log);
  void deadlock(unsigned live_threads, model::Position end, BlockLog& log);
  void report(unsigned absent, model::Position end, BlockLog& log,
              Bypasses::Skippers skippers = {});

  std::vector<Waiters> barriers_;
  std::vector<model::Fault> arrivals_;
  Bypasses bypasses_;
  Bypasses::Threads launched_{};
  Bypasses::Threads exited_{};
};

using model::Location;

/// A barrier's own line, and the calls that lead to it as far as is needed to tell it from others.
std::vector<Location> telling_lines(const model::Program& program, const Waiters& barrier,
                                    const std::vector<Waiters>& all) {
  const auto lines_of = [&](const Waiters& waiters) {
    std::vector<Location> lines;
    for (const model::Site& frame : program.stack(waiters.site, waiters.path)) {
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

Interests DivergentBarriers::begin_block(const LaunchFacts& facts) {
  const std::uint64_t threads = facts.launch.block.count();
  launched_ = exited_ = {};
  for (unsigned warp = 0; warp * model::warp_size < threads; ++warp)
    launched_[warp] = launched_lanes(threads, warp);
  bypasses_.clear();
  barriers_.clear();
  arrivals_.clear();
  return 0;
}

void DivergentBarriers::arrive(const model::Event& event, model::Position position,
                               const BlockLog& log) {
  const Part part{.event = position,
                  .line = log.facts().program_index.line(event.site, event.path),
                  .thread = static_cast<std::uint16_t>((event.warp * model::warp_size) +
                                                       lowest_lane(event.lanes)),
                  .kind = event.kind};
  auto barrier = std::ranges::find_if(barriers_, [&](const Waiters& waiters) {
    return waiters.site == event.site && waiters.path == event.path &&
           waiters.said.number == event.semantics.number;
  });
  if (barrier == barriers_.end()) {
    barrier = barriers_.insert(barrier, {event.site, event.path, event.semantics, 0, part});
  }
  barrier->threads[event.warp] |= event.lanes;
  barrier->count += lane_count(event.lanes);
  if (part.thread < barrier->lowest.thread) barrier->lowest = part;
  if (log.is_recorded(position))
    arrivals_.push_back({position, event.lanes, model::FindingKind::divergent_barrier});
}

void DivergentBarriers::release(BlockLog& log) {
  // Threads may meet at different instructions of a barrier that is not `.aligned`.
  const bool unaligned =
      std::ranges::all_of(barriers_, [](const Waiters& waiters) { return waiters.said.unaligned; });
  if (barriers_.size() > 1 && !unaligned) report(0, 0, log);
  if (barriers_.size() == 1) {
    const Waiters& waiters = barriers_.front();
    const auto skippers =
        bypasses_.skippers(log.facts().program_index.program(), waiters.site, waiters.path,
                           waiters.threads, unaligned ? exited_ : launched_);
    if (skippers.count != 0) report(0, 0, log, skippers);
  }
  bypasses_.clear();
  barriers_.clear();
  arrivals_.clear();
}

void DivergentBarriers::deadlock(unsigned live_threads, model::Position end, BlockLog& log) {
  for (const Waiters& waiters : barriers_) live_threads -= std::min(live_threads, waiters.count);
  report(live_threads, end, log);
}

void DivergentBarriers::report(unsigned absent, model::Position end, BlockLog& log,
                               Bypasses::Skippers skippers) {
  if (std::exchange(log.out_of_step, true)) return;
  for (const model::Fault& arrival : arrivals_) log.mark(arrival);
  std::set<Location> places;
  for (const Waiters& barrier : barriers_) {
    const auto lines = telling_lines(log.facts().program_index.program(), barrier, barriers_);
    places.insert(lines.begin(), lines.end());
  }
  Key key{.kind = model::FindingKind::divergent_barrier,
          .variant = barriers_.empty() ? log.facts().launch.kernel : 0};
  for (const Location place : places) {
    key.variant = (key.variant * 0x100000001B3) + (std::uint64_t{place.file} << 24) + place.line;
  }
  log.add(key, 1, [&](Occurrences& first) {
    std::ranges::sort(barriers_, {}, [](const Waiters& waiters) { return waiters.lowest.event; });
    first.part = barriers_.empty() ? Part{.event = end - 1} : barriers_.back().lowest;
    if (barriers_.size() > 1) first.earlier = barriers_.front().lowest;
    std::ranges::sort(barriers_, {}, [](const Waiters& waiters) { return waiters.lowest.thread; });
    first.detail = DivergenceDetail{barriers_, absent, skippers};
  });
}

void describe_divergent_barrier(const Wording& words, model::Finding& finding) {
  const auto& [barriers, absent, skippers] =
      std::any_cast<const DivergenceDetail&>(words.occurrences().detail);
  std::vector<std::string> clauses;
  for (const Waiters& barrier : barriers) {
    const auto lines = telling_lines(words.program(), barrier, barriers);
    finding.locations.insert(finding.locations.end(), lines.begin(), lines.end());
    std::string& clause = clauses.emplace_back(words.thread(barrier.lowest));
    const bool numbered = std::ranges::any_of(
        barriers, [&](const Waiters& other) { return other.said.number != barrier.said.number; });
    clause += barrier.count == 1 ? " waits"
                                 : fmt::format(" and {} wait", counted(barrier.count - 1, "other"));
    const bool is_copy = std::any_of(barriers.data(), &barrier, [&](const Waiters& other) {
      return telling_lines(words.program(), other, barriers) == lines;
    });
    clause += numbered  ? fmt::format(" at barrier number {} ({})", barrier.said.number,
                                      words.line(barrier.lowest))
              : is_copy ? " at another one there (each use of a macro or an inlined function is a "
                          "barrier of its own)"
                        : " at the barrier at " + words.line(barrier.lowest);
    if (lines.size() > 1) clause += ", called from " + words.line(lines.back());
  }
  if (skippers.count != 0) {
    const std::string thread =
        words.thread({.thread = static_cast<std::uint16_t>(skippers.lowest)});
    // In a later round, those that skipped it may be waiting there too.
    const bool came_back = has_lane(barriers.front().threads[skippers.lowest / model::warp_size],
                                    skippers.lowest % model::warp_size);
    if (came_back)
      clauses.front() =
          "some threads wait at the barrier at " + words.line(barriers.front().lowest);
    clauses.push_back(skippers.count == 1 ? thread + " goes past it"
                                          : fmt::format("{} and {} go past it", thread,
                                                        counted(skippers.count - 1, "other")));
  }
  if (absent > 0) {
    clauses.push_back(
        fmt::format("{} can never go on from a `__syncwarp`, shuffle, vote or named barrier",
                    counted(absent, "thread")));
  }
  finding.explain(absent > 0 ? model::Cause::masked_lane_absent : model::Cause::barrier_not_reached,
                  {{"waiting", fmt::format("{}", fmt::join(clauses, ", while "))}});
}

}  // namespace

const CheckDefinition divergent_barrier_check{make_check<DivergentBarriers>,
                                              describe_divergent_barrier};

}  // namespace smemlab::check

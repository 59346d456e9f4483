#include "check/check.h"
#include "check/race_wording.h"

namespace smemlab::check {
namespace {

using model::EventKind;

/// The bits of a race's `Cause::variant`.
enum RaceVariant : std::uint8_t {
  in_global_memory = 1,
  line_reads_atomic = 2,        ///< a plain read at `Cause::line` met only atomics
  other_line_reads_atomic = 4,  ///< the same at `Cause::other_line`
  starts_swap = 8,              ///< no race: the line reads what an `atomicCAS` then expects
};

Cause cause_of(const model::Event& event, LineId line, const Clash& clash) {
  Cause cause{model::FindingKind::race, std::min(line, clash.line), std::max(line, clash.line),
              model::no_id, event.is_global_access() ? std::uint64_t{in_global_memory} : 0};
  const bool reads = event.kind == EventKind::load;
  if (!clash.with_store && (reads || (event.kind == EventKind::atomic && clash.with_load))) {
    cause.variant |=
        (reads ? line : clash.line) == cause.line ? line_reads_atomic : other_line_reads_atomic;
  }
  return cause;
}

/// `describe(Occurrences&, lanes)` gives a first occurrence its part.
template <typename Describe>
void report_races(const model::Event& event, LineId line, std::span<const Clash> clashes,
                  BlockLog& log, Describe&& describe) {
  const bool stores = event.kind == EventKind::store;
  const bool shared_cell = stores && std::ranges::any_of(clashes, [&](const Clash& clash) {
                             return clash.line == line && clash.with_store;
                           });
  const auto read_first = [&](const Clash& clash) { return clash.with_load && clash.line <= line; };
  const bool updates = shared_cell && std::ranges::any_of(clashes, read_first);
  for (const Clash& clash : clashes) {
    const LaneMask lanes = clash.racing.mask;
    if (lanes == 0) continue;
    Occurrences& occurrences =
        log.add(cause_of(event, line, clash), lane_count(lanes), [&](Occurrences& first) {
          first.earlier = clash.racing.met;
          first.detail = RaceDetail{log.last_barrier, log.handshake};
          describe(first, lanes);
        });
    // A read that starts an `atomicCAS` may yet be excused.
    if (!log.facts().traits.swaps)
      (event.is_global_access() ? log.racy_in_global : log.racy_in_shared)
          .add(line, lane_count(lanes));
    if (clash.across_warps) occurrences.traits |= across_warps;
    if (clash.across_blocks) occurrences.traits |= across_blocks;
    if (event.semantics.order == model::MemoryOrder::is_volatile)
      occurrences.traits |= through_volatile;
    if (updates && (read_first(clash) || clash.line == line)) occurrences.traits |= lost_update;
    if (stores && clash.racing.met.kind == EventKind::store) occurrences.traits |= two_stores;
  }
}

void mark_race(const WarpAccess& access, const History& history, BlockLog& log) {
  if (!log.is_recorded(access.position)) return;
  const Clash::Lanes* lowest = nullptr;
  LaneMask all = 0;
  for (const Clash& clash : history.clashes()) {
    if (lowest_lane(clash.racing.mask) < lowest_lane(all)) lowest = &clash.racing;
    all |= clash.racing.mask;
  }
  if (lowest == nullptr) return;
  constexpr auto kind = model::FindingKind::race;
  log.mark({access.position, all, kind, lowest->met.event, lowest->met.thread});
  for (const auto& [earlier, lanes] : history.raced()) {
    if (earlier < access.position)
      log.mark({earlier, lanes, kind, access.position, access.thread(lowest_lane(all))});
  }
}

/// Counts the lanes of an access that race with an earlier one, once for each other line.
class Races final : public Check {
 public:
  Interests begin_block(const LaunchFacts& facts) override {
    if (!facts.traits.swaps) return clashing_accesses;
    reads_.assign(facts.launch.block.count(), {});
    return clashing_accesses | all_accesses | global_accesses;
  }

  void clash(const WarpAccess& access, const History& history, BlockLog& log) override {
    report_races(
        access.event, access.line, history.clashes(), log,
        [&](Occurrences& first, LaneMask lanes) { first.part = access.part(lowest_lane(lanes)); });
    mark_race(access, history, log);
  }

  void global_clash(const GlobalAccess& access, Manner manner, const Touch& touch,
                    std::span<const Clash> clashes, BlockLog& log) override {
    report_races(access.event, access.line, clashes, log, [&](Occurrences& first, LaneMask lanes) {
      const LaunchFacts& facts = log.facts();
      const auto name = [&](const Part& part) {
        return facts.regions.name(*touch.region, part.address.global(), part.width,
                                  facts.program_index.location(part.line));
      };
      const unsigned byte = touch.map.lanes != 0
                                ? touch.first_byte()
                                : touch.map.lane_0 + (lowest_lane(lanes) * touch.map.width);
      first.part = access.part(touch, byte, lanes);
      first.part.strength = manner.strength;
      first.element = name(first.part);
      first.earlier_element = name(*first.earlier);
      first.needs_block = false;
    });
    LaneMask racing = 0;
    for (const Clash& clash : clashes) racing |= clash.racing.mask;
    log.mark({access.position, racing, model::FindingKind::race, access.position});
  }

  void access(const WarpAccess& access, BlockLog& log) override {
    if (!is_read_or_swap(access.event)) return;
    for_each_lane(access.event.lanes, [&](unsigned lane) {
      follow(access.event, access.thread(lane),
             {~static_cast<std::uint64_t>(access.address(lane).offset()), access.line}, log);
    });
  }

  void global_access(const GlobalAccess& access, BlockLog& log) override {
    if (!is_read_or_swap(access.event)) return;
    for (const Touch& touch : access.touches) {
      for_each_lane(touch.lanes_at(touch.bytes), [&](unsigned lane) {
        const unsigned byte =
            touch.map.lanes != 0 ? touch.first_byte() : touch.map.lane_0 + (lane * touch.map.width);
        follow(access.event, (access.event.warp * model::warp_size) + lane,
               {touch.segment + byte, access.line}, log);
      });
    }
  }

 private:
  struct Read {
    std::uint64_t address = 0;  ///< the complement of an offset, in shared memory
    LineId line = 0;
  };

  static bool is_read_or_swap(const model::Event& event) {
    return event.kind == EventKind::load ||
           event.semantics.operation() == model::Operation::compare_and_swap;
  }

  /// Notes the lines whose read a thread follows with an `atomicCAS` of the same address.
  void follow(const model::Event& event, unsigned thread, Read access, BlockLog& log) {
    auto& reads = reads_[thread];
    auto* same = std::ranges::find(reads, access.address, &Read::address);
    if (event.kind == EventKind::load) {
      std::shift_right(reads.begin(), same == reads.end() ? same : same + 1, 1);
      reads.front() = access;
    } else if (same != reads.end()) {
      const LineId line = std::exchange(*same, {}).line;
      log.add({model::FindingKind::race, line, line, model::no_id, starts_swap}, 1,
              [](Occurrences& first) {
                first.part.space = model::Space::global;
                first.needs_block = false;
              });
    }
  }

  std::vector<std::array<Read, 8>> reads_;  ///< by thread, the latest first
};

bool is_start_of_swap(const Cause& cause, const OccurrencesByCause& all,
                      const ExcusedArrays& /*excused*/) {
  const auto starts = [&](LineId line) {
    return all.contains({cause.kind, line, line, model::no_id, starts_swap});
  };
  return cause.variant == starts_swap ||
         ((cause.variant & line_reads_atomic) != 0 && starts(cause.line)) ||
         ((cause.variant & other_line_reads_atomic) != 0 && starts(cause.other_line));
}

/// One missing barrier makes many pairs of lines race. Races in one space that are linked by common
/// lines become one.
void join_races(OccurrencesByCause& all) {
  // A flag that lacks its fences races, and so does the data behind it.
  const auto links_of = [&](const Cause& cause) {
    const Handshake handshake = std::any_cast<const RaceDetail&>(all.at(cause).detail).handshake;
    return std::array{cause.line, cause.other_line,
                      handshake.kind > Handshake::Kind::counter ? handshake.line : cause.line};
  };
  std::vector<std::vector<Cause>> groups;
  std::map<std::pair<bool, LineId>, std::size_t> group_at;
  for (const auto& [cause, occurrences] : all) {
    if (cause.kind != model::FindingKind::race) continue;
    const bool global = (cause.variant & in_global_memory) != 0;
    std::vector<Cause> joined{cause};
    for (const LineId line : links_of(cause)) {
      const auto found = group_at.find({global, line});
      if (found != group_at.end())
        std::ranges::move(std::exchange(groups[found->second], {}), std::back_inserter(joined));
    }
    for (const Cause& each : joined) {
      for (const LineId line : links_of(each)) group_at[{global, line}] = groups.size();
    }
    groups.push_back(std::move(joined));
  }
  for (const std::vector<Cause>& causes : groups) {
    if (causes.empty()) continue;
    // A line that races with itself needs more than a barrier beside it, so its remedy says most.
    join(all,
         std::ranges::min(causes, {},
                          [&](const Cause& cause) {
                            const Occurrences& race = all.at(cause);
                            return std::tuple(
                                race.facts->launch.index, (race.traits & lost_update) == 0,
                                cause.line != cause.other_line, (race.traits & across_warps) == 0,
                                links_of(cause)[2] == cause.other_line, cause.other_line,
                                ~cause.line);
                          }),
         causes);
  }
}

}  // namespace

const CheckDefinition race_check{.make = make_check<Races>,
                                 .describe = describe_race,
                                 .is_excused = is_start_of_swap,
                                 .join = join_races};

}  // namespace smemlab::check

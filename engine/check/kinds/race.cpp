#include <ranges>

#include "check/check.h"
#include "check/race_wording.h"

namespace smemlab::check {
namespace {

using model::EventKind;

/// The bits of a race's `Key::variant`.
enum RaceVariant : std::uint8_t {
  in_global_memory = 1,
  line_reads_atomic = 2,        ///< a plain read at `Key::line` met only atomics
  other_line_reads_atomic = 4,  ///< the same at `Key::other_line`
  starts_swap = 8,              ///< no race: the line reads what an `atomicCAS` then expects
};

Key key_of(const model::Event& event, LineId line, const Clash& clash) {
  Key key{model::FindingKind::race, std::min(line, clash.line), std::max(line, clash.line),
          model::no_id, event.is_global_access() ? std::uint64_t{in_global_memory} : 0};
  const bool reads = event.kind == EventKind::load;
  if (!clash.with_store && (reads || (event.kind == EventKind::atomic && clash.with_load))) {
    key.variant |=
        (reads ? line : clash.line) == key.line ? line_reads_atomic : other_line_reads_atomic;
  }
  return key;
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
        log.add(key_of(event, line, clash), lane_count(lanes), [&](Occurrences& first) {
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
    if (clash.with_crowd) occurrences.traits |= crowded_store;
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
    sites_.clear();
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
      const Usage& usage = touch.region->usage;
      std::any_cast<RaceDetail&>(first.detail).had_values =
          usage.set.bytes() != 0 || usage.last_writer || touch.region->all_written;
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

  void finish(const BlockEnding& /*ending*/, BlockLog& log) override {
    // A block that is checked after its reader meets the race before it has come to the counter.
    for (auto& [key, occurrences] : log.by_key) {
      auto* race = std::any_cast<RaceDetail>(&occurrences.detail);
      if (race != nullptr && race->handshake.kind == Handshake::Kind::none &&
          log.handshake.kind == Handshake::Kind::counter)
        race->handshake = log.handshake;
    }
    for (const auto& [line, sites] : sites_) {
      if (!sites.starting.empty() && sites.starting != sites.loading)
        log.unchecked.insert(
            "races between atomics and the other reads of a line that starts an `atomicCAS` loop");
    }
  }

 private:
  struct Read {
    std::uint64_t address = 0;  ///< the complement of an offset, in shared memory
    LineId line = 0;
    model::Id site = model::no_id;
  };

  struct Sites {
    std::set<model::Id> loading;
    std::set<model::Id> starting;
  };

  static bool is_read_or_swap(const model::Event& event) {
    return event.kind == EventKind::load ||
           event.semantics.operation() == model::Operation::compare_and_swap;
  }

  /// Notes the lines whose read a thread follows with an `atomicCAS` of the same address.
  void follow(const model::Event& event, unsigned thread, Read access, BlockLog& log) {
    auto& reads = reads_[thread];
    auto same = std::ranges::find(reads, access.address, &Read::address);
    if (event.kind == EventKind::load) {
      std::shift_right(reads.begin(), same == reads.end() ? same : same + 1, 1);
      reads.front() = access;
      reads.front().site = event.site;
      if (thread % model::warp_size == lowest_lane(event.lanes))
        sites_[access.line].loading.insert(event.site);
    } else if (same != reads.end()) {
      const auto [address, line, site] = std::exchange(*same, {});
      sites_[line].starting.insert(site);
      log.add({model::FindingKind::race, line, line, model::no_id, starts_swap}, 1,
              [](Occurrences& first) {
                first.part.space = model::Space::global;
                first.needs_block = false;
              });
    }
  }

  std::vector<std::array<Read, 8>> reads_;  ///< by thread, the latest first
  std::map<LineId, Sites> sites_;
};

bool is_start_of_swap(const Key& key, const OccurrencesByKey& all,
                      const ExcusedArrays& /*excused*/) {
  const auto starts = [&](LineId line) {
    return all.contains({key.kind, line, line, model::no_id, starts_swap});
  };
  return key.variant == starts_swap ||
         ((key.variant & line_reads_atomic) != 0 && starts(key.line)) ||
         ((key.variant & other_line_reads_atomic) != 0 && starts(key.other_line));
}

/// One missing barrier makes many pairs of lines race. Races in one space that are linked by common
/// lines become one.
void join_races(OccurrencesByKey& all) {
  // A flag that lacks its fences races, and so does the data behind it.
  const auto links_of = [&](const Key& key) {
    const Handshake handshake = std::any_cast<const RaceDetail&>(all.at(key).detail).handshake;
    return std::array{key.line, key.other_line,
                      handshake.kind > Handshake::Kind::counter ? handshake.line : key.line};
  };
  // Threads that overwrite each other's cells will also lose their later updates there.
  const auto overwrites = [&](const Key& key) {
    return key.line == key.other_line &&
           (all.at(key).traits & (two_stores | lost_update)) == two_stores;
  };
  // Lines, each with its space, lead to the one that stands for their group.
  std::map<std::uint64_t, std::uint64_t> leads_to;
  const auto group_of = [&](const Key& key, LineId line) {
    std::uint64_t node = (std::uint64_t{line} * 2) + (key.variant & in_global_memory);
    for (auto next = leads_to.find(node); next != leads_to.end(); next = leads_to.find(node)) {
      if (const auto after = leads_to.find(next->second); after != leads_to.end())
        next->second = after->second;
      node = next->second;
    }
    return node;
  };
  auto races = std::views::keys(all) | std::views::filter([](const Key& key) {
                 return key.kind == model::FindingKind::race;
               });
  for (const Key& key : races) {
    for (const LineId line : links_of(key)) {
      const std::uint64_t own = group_of(key, key.line);
      if (const std::uint64_t other = group_of(key, line); other != own) leads_to[other] = own;
    }
  }
  std::map<std::uint64_t, std::vector<Key>> groups;
  // Of equally good examples, the last is taken.
  for (const Key& key : std::views::reverse(races)) groups[group_of(key, key.line)].push_back(key);
  for (const std::vector<Key>& keys : std::views::values(groups)) {
    const LineId first_line = std::ranges::min(keys, {}, &Key::line).line;
    if (const auto first = std::ranges::find_if(
            keys, [&](const Key& key) { return key.line == first_line && overwrites(key); });
        first != keys.end()) {
      all.at(*first).traits |= overwritten_first;
      join(all, *first, keys);
      continue;
    }
    // A line that races with itself needs more than a barrier beside it, so its remedy says most.
    join(all,
         std::ranges::min(keys, {},
                          [&](const Key& key) {
                            const Occurrences& race = all.at(key);
                            return std::tuple(
                                race.facts->launch.index, (race.traits & lost_update) == 0,
                                key.line != key.other_line, (race.traits & across_warps) == 0,
                                links_of(key)[2] == key.other_line, key.other_line, ~key.line);
                          }),
         keys);
  }
}

}  // namespace

const CheckDefinition race_check{.make = make_check<Races>,
                                 .describe = describe_race,
                                 .is_excused = is_start_of_swap,
                                 .join = join_races};

}  // namespace smemlab::check

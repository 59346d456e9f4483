// Random launches with barriers, fences, scopes and flags, judged by the checker and by vector
// clocks that follow docs/rules.md, "Order", word for word.
#include <gtest/gtest.h>

#include <random>

#include "model/lanes.h"
#include "tests/check/synthetic.h"

namespace smemlab::test {
namespace {

using model::EventKind;
using model::MemoryOrder;
using model::MemoryScope;
using model::Space;

constexpr unsigned launch_blocks = 3;
constexpr unsigned used_warps = 3;
constexpr unsigned used_lanes = 3;
constexpr unsigned block_actors = used_warps * used_lanes;
constexpr unsigned actors = launch_blocks * block_actors;
constexpr unsigned data_cells = 3;
constexpr std::uint64_t global_start = 1 << 20;

/// One event of some lanes of a warp. Each cell of each space has a source line of its own.
struct Act {
  unsigned block = 0;
  model::Event event;
  unsigned cell = 0;
  unsigned first_byte = 0;  ///< within the cell's four

  [[nodiscard]] bool is_global() const { return event.semantics.space == Space::global; }
  [[nodiscard]] unsigned line() const { return 1 + cell + (is_global() ? 10 : 0); }
};

class VectorClocks {
 public:
  void run(const Act& act) {
    std::vector<unsigned> who;
    for (unsigned own = 0; own < block_actors; ++own) {
      const bool takes_part =
          own / used_lanes == act.event.warp && has_lane(act.event.lanes, own % used_lanes);
      if (takes_part || act.event.kind == EventKind::release)
        who.push_back((act.block * block_actors) + own);
    }
    if (act.event.kind == EventKind::release || act.event.kind == EventKind::warp_sync)
      return meet(who);
    for (const unsigned actor : who) {
      ++threads_[actor].now[actor];
      if (act.event.kind == EventKind::fence) {
        fence(threads_[actor], act.event.semantics);
      } else if (act.cell >= data_cells) {
        use_flag(threads_[actor], act);
      } else {
        use_data(actor, act);
      }
    }
  }

  std::set<unsigned> racing_lines;

 private:
  using Time = std::array<unsigned, actors>;

  /// The arrays are for the thread's own block, and for all blocks.
  struct Thread {
    Time now{};
    std::array<Time, 2> fenced{};
    std::array<Time, 2> seen{};
    Time seen_by_atomics{};
  };

  struct Past {
    Act act;
    unsigned actor = 0;
    unsigned time = 0;
  };

  static void join(Time& into, const Time& more) {
    std::ranges::transform(into, more, into.begin(), std::ranges::max);
  }
  static unsigned reaches(model::Semantics said) {
    return said.scope == MemoryScope::block ? 1 : 2;
  }

  void meet(const std::vector<unsigned>& who) {
    Thread all;
    for (const unsigned actor : who) {
      join(all.now, threads_[actor].now);
      join(all.seen_by_atomics, threads_[actor].seen_by_atomics);
      for (const unsigned reach : {0, 1}) {
        join(all.fenced[reach], threads_[actor].fenced[reach]);
        join(all.seen[reach], threads_[actor].seen[reach]);
      }
    }
    for (const unsigned actor : who) threads_[actor] = all;
  }

  static void fence(Thread& thread, model::Semantics said) {
    for (unsigned reach = 0; reach < reaches(said); ++reach) join(thread.now, thread.seen[reach]);
    for (unsigned reach = 0; reach < reaches(said); ++reach) thread.fenced[reach] = thread.now;
  }

  void use_flag(Thread& thread, const Act& act) {
    const model::Semantics said = act.event.semantics;
    const unsigned reached = act.is_global() ? reaches(said) : 1;
    const auto released = [&](unsigned reach) -> Time& {
      return released_[{act.line(), reach == 0 ? act.block : launch_blocks}];
    };
    const bool acquires = said.acquires() || said.operation() == model::Operation::count;
    for (unsigned reach = 0; reach < reached && act.event.kind != EventKind::store; ++reach) {
      join(acquires ? thread.now : thread.seen[reach], released(reach));
      join(thread.seen_by_atomics, released(reach));
    }
    for (unsigned reach = 0; reach < reached && act.event.kind != EventKind::load; ++reach) {
      join(released(reach), said.releases() ? thread.now : thread.fenced[reach]);
    }
  }

  void use_data(unsigned actor, const Act& act) {
    Time known = threads_[actor].now;
    if (act.event.semantics.order == MemoryOrder::is_volatile)
      join(known, threads_[actor].seen_by_atomics);
    for (const auto& [other, other_actor, time] : past_) {
      const bool overlaps = other.line() == act.line() &&
                            (act.is_global() || other.block == act.block) &&
                            other.first_byte < act.first_byte + act.event.width &&
                            act.first_byte < other.first_byte + other.event.width;
      const bool conflicts =
          act.event.kind != other.event.kind || act.event.kind == EventKind::store;
      if (overlaps && conflicts && known[other_actor] < time) racing_lines.insert(act.line());
    }
    past_.push_back({act, actor, threads_[actor].now[actor]});
  }

  std::array<Thread, actors> threads_;
  std::map<std::pair<unsigned, unsigned>, Time> released_;
  std::vector<Past> past_;
};

/// Wholly random acts nearly always race. So one thread after another works on the data, and hands
/// over to the next in a way that is often right, and often just falls short.
class Relay {
 public:
  Relay(unsigned seed, bool with_flags) : random_(seed), with_flags_(with_flags) {
    Runner holder = anyone();
    for (unsigned turn = 2 + below(5); turn > 0; --turn) {
      work(holder);
      Runner next = anyone();
      if (below(with_flags ? 2 : 12) != 0) next.block = holder.block;
      hand_over(holder, next);
      holder = next;
    }
  }

  std::vector<Act> acts;

 private:
  struct Runner {
    unsigned block;
    std::uint8_t warp;
    LaneMask lanes;
  };

  unsigned below(unsigned limit) { return random_() % limit; }
  MemoryScope any_scope() { return below(5) == 0 ? MemoryScope::block : MemoryScope::device; }
  Runner anyone() {
    return {below(launch_blocks), static_cast<std::uint8_t>(below(used_warps)),
            below(8) == 0 ? 1 + below(7) : lane_bit(below(used_lanes))};
  }

  void add(Runner who, EventKind kind, model::Semantics said = {}, unsigned cell = 0) {
    acts.push_back(
        {who.block, {.lanes = who.lanes, .kind = kind, .warp = who.warp, .semantics = said}, cell});
    if (acts.back().event.is_access()) acts.back().event.width = 4;
  }

  void work(Runner who) {
    for (unsigned count = 1 + below(2); count > 0; --count) {
      const EventKind kind = std::array{EventKind::load, EventKind::load, EventKind::store,
                                        EventKind::store, EventKind::atomic}[below(5)];
      model::Semantics said{below(3) == 0 ? Space::shared : Space::global};
      // An atomic on the data would pass order on by itself.
      if (kind == EventKind::atomic && with_flags_) continue;
      if (kind == EventKind::atomic) said = {said.space, MemoryOrder::relaxed, MemoryScope::device};
      if (kind == EventKind::load && with_flags_ && below(2) == 0)
        said.order = MemoryOrder::is_volatile;
      add(who, kind, said, below(data_cells));
      acts.back().event.width = 1U << below(3);
      acts.back().first_byte = below(4) / acts.back().event.width * acts.back().event.width;
    }
  }

  void maybe_meet(Runner one, Runner other) {
    if (below(2) == 0) {
      add({one.block, 0, 0}, EventKind::release);
    } else {
      add({one.block, one.warp,
           (one.lanes | other.lanes) ^ (below(4) == 0 ? below(8) & ~one.lanes : 0)},
          EventKind::warp_sync);
    }
  }

  void hand_over(Runner from, Runner to) {
    if (!with_flags_ || below(6) == 0) return maybe_meet(from, to);
    const Space space = from.block == to.block && below(2) == 0 ? Space::shared : Space::global;
    const unsigned flag = data_cells + below(2);
    const auto maybe_delegate = [&](Runner& who, Runner helper) {
      if (below(4) != 0) return;
      helper.block = who.block;
      maybe_meet(who, helper);
      who = helper;
    };
    const auto fence = [&](Runner who) {
      add(who, EventKind::fence, {space, MemoryOrder::seq_cst, any_scope()});
    };

    maybe_delegate(from, anyone());
    const bool fences = below(2) == 0;
    if (fences) fence(from);
    maybe_delegate(from, anyone());
    add(from, below(2) == 0 ? EventKind::store : EventKind::atomic,
        {space, fences || below(8) == 0 ? MemoryOrder::relaxed : MemoryOrder::release, any_scope()},
        flag);
    if (below(6) == 0) work(from);

    Runner waiter = below(4) == 0 ? Runner{to.block, anyone().warp, anyone().lanes} : to;
    const unsigned how = below(3);
    add(waiter, how == 0 ? EventKind::atomic : EventKind::load,
        {space, how == 1 ? MemoryOrder::acquire : MemoryOrder::relaxed, any_scope(),
         static_cast<std::uint8_t>(how == 0 ? below(2) : 0)},
        below(12) == 0 ? flag ^ 7 : flag);
    if (below(2) == 0) fence(waiter);
    if (waiter.warp != to.warp || waiter.lanes != to.lanes) maybe_meet(waiter, to);
    if (below(2) == 0) fence(to);
  }

  std::mt19937 random_;
  bool with_flags_;
};

std::set<unsigned> lines_found(const std::vector<Act>& acts, bool with_flags) {
  Synthetic kernel(used_warps * model::warp_size);
  const model::Id tile = kernel.array("tile", 8);
  kernel.launch.grid.x = launch_blocks;
  kernel.program.kernels[0].traits.releases = with_flags;
  const auto checker = check::make_checker(kernel.program, {});
  checker->host().regions().add({model::Allocation::Kind::managed, global_start, 32});
  checker->begin_launch(kernel.launch);
  std::array<std::unique_ptr<model::BlockObserver>, launch_blocks> observers;
  for (unsigned block = 0; block < launch_blocks; ++block)
    observers[block] = checker->begin_block(block, 0);
  std::array<model::Position, launch_blocks> positions{};
  std::int64_t fresh = 0;
  for (Act act : acts) {
    kernel.activity = {.start = positions[act.block]++};
    act.event.site = act.line();
    const std::int64_t offset = (4 * act.cell) + act.first_byte;
    const model::MemoryAddress address =
        act.is_global() ? model::MemoryAddress(model::no_id, global_start + offset)
                        : model::MemoryAddress(tile, offset);
    // No two stores agree in any byte.
    fresh += used_lanes;
    kernel.access(
        act.event, [&](int) { return address; },
        [&](int thread) { return 0x01010101 * (fresh + (thread % 32)); });
    observers[act.block]->observe(kernel.activity);
  }
  for (const auto& observer : observers) observer->finish(model::BlockEnd::finished);
  checker->end_launch();
  std::set<unsigned> lines;
  for (const model::Finding& finding : checker->findings()) {
    const unsigned line = finding.locations.front().line;
    if (finding.kind == model::FindingKind::race && (line - 1) % 10 < data_cells)
      lines.insert(line);
  }
  return lines;
}

std::string listing(const std::vector<Act>& acts) {
  std::string text;
  for (const Act& act : acts) {
    const model::Event& event = act.event;
    text += fmt::format(
        "block {} warp {} lanes {:03b}: kind {} order {} scope {} at line {} byte {}+{}\n",
        act.block, event.warp, event.lanes, fmt::underlying(event.kind),
        fmt::underlying(event.semantics.order), fmt::underlying(event.semantics.scope), act.line(),
        act.first_byte, unsigned{event.width});
  }
  return text;
}

class HappensBefore : public testing::TestWithParam<bool> {};

TEST_P(HappensBefore, AgreesWithVectorClocksOnWhichCellsRace) {
  constexpr unsigned seeds = 6000;
  unsigned clean = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const Relay relay(seed, GetParam());
    VectorClocks clocks;
    for (const Act& act : relay.acts) clocks.run(act);
    ASSERT_EQ(lines_found(relay.acts, GetParam()), clocks.racing_lines) << "seed " << seed << ":\n"
                                                                        << listing(relay.acts);
    clean += clocks.racing_lines.empty() ? 1 : 0;
  }
  EXPECT_GT(clean, seeds / 5);
  EXPECT_LT(clean, seeds * 4 / 5);
}

INSTANTIATE_TEST_SUITE_P(, HappensBefore, testing::Bool(), [](const auto& flags) {
  return flags.param ? "WithFlags" : "WithBarriers";
});

}  // namespace
}  // namespace smemlab::test

#include "sim/run/scheduler.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "sim/follow/follower.h"
#include "sim/run/abreast.h"
#include "sim/run/barriers.h"

namespace smemlab::sim {
namespace {

/// Runs a strand until it reaches `limit`, its turn ends or an op puts it aside.
void run(Machine& machine, const Strand& strand, const Op* limit) {
  machine.switch_to(strand.frame);
  machine.lanes = strand.lanes;
  machine.limit = limit != nullptr ? reinterpret_cast<std::uintptr_t>(limit)
                                   : std::numeric_limits<std::uintptr_t>::max();
  const Op* op = strand.op;
  const auto run_ops = [&](auto run_one) {
    do {
      ++machine.clock;
      op = run_one();
    } while (op != nullptr && reinterpret_cast<std::uintptr_t>(op) < machine.limit);
  };
  machine.is_followed = machine.bad_values.must_follow(*machine.warp, strand.frame);
  if (machine.rerun.follower != nullptr) {
    run_ops([&] { return machine.rerun.follower->run(machine, op); });
  } else if (machine.is_followed) {
    run_ops([&] { return machine.bad_values.run(op); });
  } else {
    run_ops([&] { return op->run(machine, op); });
  }
  if (op == nullptr) return;
  machine.warp->ready.add(machine.at(op));
}

void run_hindmost(Machine& machine) {
  ReadyStrands& ready = machine.warp->ready;
  const Strand strand = ready.take_hindmost();
  machine.runs_free = false;
  run(machine, strand, ready.empty() ? nullptr : ready.next_ahead(strand));
}

template <typename Step>
void take_turn(Machine& machine, Warp& warp, int length, Step&& step) {
  machine.warp = &warp;
  machine.turn_left = length;
  while (machine.turn_left > 0 && !warp.ready.empty()) step();
}

}  // namespace

std::uint64_t Scheduler::block_after(std::uint64_t started, const model::Launch& launch) const {
  const std::uint64_t blocks = launch.grid.count();
  if (schedule_ == model::Schedule::reversed) return blocks - 1 - started;
  if (schedule_ != model::Schedule::random) return started;
  // Equal steps that share no factor with the number of blocks visit each once.
  const std::uint64_t mixed = (seed_ + launch.index) * 0x9E3779B97F4A7C15;
  std::uint64_t step = (mixed >> 44) + 1;
  while (std::gcd(step, blocks) != 1) ++step;
  return ((mixed >> 8) + (started * step)) % blocks;
}

std::optional<device::LaunchFailure> Scheduler::run_block(Machine& machine, std::uint64_t index,
                                                          model::BlockObserver& observer) {
  begin_block(machine, index, observer);
  std::optional<device::LaunchFailure> failure = resume(machine);
  while (machine.paused) failure = resume(machine);
  return failure;
}

void Scheduler::begin_block(Machine& machine, std::uint64_t index, model::BlockObserver& observer) {
  if (schedule_ == model::Schedule::random) {
    // A block's order must not depend on how many numbers earlier blocks drew.
    constexpr std::uint64_t stride = 0x9E3779B97F4A7C15;
    random_ = Random(~seed_ + (((std::uint64_t{machine.launch.index} << 32) + index) * stride));
  }

  machine.copies_land_at_once = schedule_ == model::Schedule::reversed ||
                                (schedule_ == model::Schedule::random && (seed_ + index) % 2 == 0);
  const bool waits =
      schedule_ == model::Schedule::random && seed_ % 2 == 1 && machine.launch.grid.count() > 1;
  machine.atomics_to_wait_at = waits ? 2 : 0;
  machine.turns_to_wait = 0;
  machine.recorder.begin(index, observer);
  machine.block = index;
  begun_ = false;
}

std::optional<device::LaunchFailure> Scheduler::resume(Machine& machine) {
  // A block that was only made to pause by chance is no less stuck than it was.
  if (!std::exchange(machine.paused, false) || machine.seems_to_wait()) machine.renew_patience();
  const bool at_random = schedule_ == model::Schedule::random;
  if (at_random && machine.launch.grid.count() > 1) machine.slice_left = 1U << random_.below(8);
  const auto can_run = [](const Warp& warp) { return !warp.ready.empty(); };
  try {
    if (!std::exchange(begun_, true)) machine.begin_block(machine.block);
    do {
      at_random ? run_at_random(machine) : run_in_order(machine);
      if (machine.paused) {
        machine.recorder.flush();
        return std::nullopt;
      }
    } while (std::ranges::any_of(machine.warps, can_run) || release_barrier(machine));
  } catch (const Stop& stop) {
    machine.paused = false;
    machine.recorder.finish(model::BlockEnd::stopped);
    return stop.failure;
  }
  auto deadlock = find_deadlock(machine);
  machine.recorder.finish(deadlock ? model::BlockEnd::deadlocked : model::BlockEnd::finished);
  return deadlock;
}

void Scheduler::run_in_order(Machine& machine) const {
  machine.access_cost = schedule_ == model::Schedule::lockstep ? Machine::turn_length : 0;
  const bool is_abreast = schedule_ == model::Schedule::lockstep && may_run_abreast(machine);
  const std::size_t count = machine.warps.size();
  const auto warp_at = [&](std::size_t index) -> Warp& {
    return machine.warps[schedule_ == model::Schedule::reversed ? count - 1 - index : index];
  };
  for (bool any_ready = true; any_ready && !std::exchange(machine.woke_warps, false);) {
    any_ready = false;
    RestOfRound rest;
    for (std::size_t index = 0; index < count; ++index) {
      if (warp_at(index).ready.empty()) continue;
      if (is_abreast && index >= rest.end) {
        rest = run_abreast(machine, index, rest.end == 0);
        if (machine.paused) return;
        any_ready = any_ready || rest.next > index;
        index = rest.next;
      }
      Warp& warp = warp_at(index);
      take_turn(machine, warp, rest.turn_left, [&] { run_hindmost(machine); });
      if (machine.paused) return;
      any_ready = any_ready || !warp.ready.empty();
    }
  }
}

// Turns last from 1 to 128 accesses, because some races need two warps to interleave finely and
// others need one to get far ahead.
void Scheduler::run_at_random(Machine& machine) {
  std::vector<Warp*> ready;
  for (Warp& warp : machine.warps) {
    if (!warp.ready.empty()) ready.push_back(&warp);
  }
  while (!ready.empty() && !machine.paused && !std::exchange(machine.woke_warps, false)) {
    const auto chosen = ready.begin() + random_.below(ready.size());
    machine.access_cost = Machine::turn_length >> std::max<int>(0, random_.below(10) - 2);
    take_turn(machine, **chosen, Machine::turn_length, [&] { run_some_lanes(machine); });
    if ((*chosen)->ready.empty()) ready.erase(chosen);
  }
}

// Half of the time lanes catch up with others, or a warp would soon be 32 strands and as slow.
void Scheduler::run_some_lanes(Machine& machine) {
  if (random_.below(2) == 0) {
    run_hindmost(machine);
    return;
  }
  ReadyStrands& ready = machine.warp->ready;
  Strand strand = ready.take(random_.below(ready.size()));
  const auto bits = static_cast<LaneMask>(random_.bits());
  const LaneMask low = all_lanes >> (bits % warp_size);
  const std::array<LaneMask, 4> splits{0, bits, low, ~low};
  const LaneMask behind = strand.lanes & splits[random_.below(splits.size())];
  if (behind != 0 && behind != strand.lanes) {
    ready.add({strand.frame, strand.op, behind});
    strand.lanes &= ~behind;
  }
  machine.runs_free = true;
  run(machine, strand, nullptr);
}

}  // namespace smemlab::sim

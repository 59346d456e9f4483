#include "sim/run/residents.h"

namespace smemlab::sim {
namespace {

// About what the largest GPUs hold. Blocks that wait for more than these would hang there too.
constexpr std::size_t most_resident_blocks = 2048;
constexpr std::size_t most_resident_threads = 1 << 18;
constexpr std::size_t blocks_at_random = 4;
/// Blocks that keep writing while they wait seem to get on, so more are started now and then
/// anyway.
constexpr unsigned rounds_between_starts = 64;

}  // namespace

std::uint64_t Residents::most_blocks(std::uint64_t threads) {
  return std::min<std::uint64_t>(most_resident_blocks, most_resident_threads / threads);
}

std::optional<device::LaunchFailure> Residents::run(std::uint64_t& started, std::uint64_t end) {
  const model::Launch& launch = machine_.launch;
  const std::size_t most = most_blocks(launch.block.count());
  const std::size_t least = scheduler_.schedule() == model::Schedule::random ? blocks_at_random : 0;
  std::size_t wanted = 1;
  unsigned rounds = 0;
  do {
    while (taken_ < std::max(wanted, least) && started < end) {
      start(scheduler_.block_after(started++, launch));
    }
    if (auto failure = take_turns()) {
      for (Seat& seat : seats_) {
        if (seat.block) seat.machine->recorder.finish(model::BlockEnd::stopped);
      }
      return failure;
    }
    const bool stuck = !progressed_ || (least == 0 && ++rounds % rounds_between_starts == 0);
    wanted = stuck ? std::min(2 * taken_, most) : 0;
  } while (taken_ > 0);
  return std::nullopt;
}

void Residents::start(std::uint64_t block) {
  auto seat = std::ranges::find_if(seats_, [](const Seat& each) { return !each.block; });
  if (seat == seats_.end()) {
    seats_.push_back({.scheduler = scheduler_, .machine = &machine_});
    seat = seats_.end() - 1;
    if (seats_.size() > 1) {
      seat->shared.assign(machine_.shared.begin(), machine_.shared.end());
      seat->own_machine = std::make_unique<Machine>(machine_.code, machine_.frames, machine_.memory,
                                                    machine_.launch, seat->shared,
                                                    machine_.recorder.detail(), machine_.deadline);
      seat->machine = seat->own_machine.get();
      seat->machine->rerun = machine_.rerun;
      seat->machine->first_op = machine_.first_op;
    }
  }
  seat->block = observer_.begin_block(block, static_cast<std::uint32_t>(seat - seats_.begin()));
  seat->scheduler.begin_block(*seat->machine, block, *seat->block);
  ++taken_;
}

std::optional<device::LaunchFailure> Residents::take_turns() {
  progressed_ = false;
  const bool is_one_behind = std::ranges::any_of(seats_, [](const Seat& seat) {
    return seat.block && seat.machine->turns_to_wait == 0 && !seat.machine->seems_to_wait();
  });
  for (Seat& seat : seats_) {
    if (!seat.block) continue;
    Machine& machine = *seat.machine;
    if (is_one_behind && machine.turns_to_wait > 1) {
      --machine.turns_to_wait;
      continue;
    }
    machine.turns_to_wait = 0;
    machine.clock = machine_.clock;
    auto failure = seat.scheduler.resume(machine);
    machine_.clock = machine.clock;
    machine_.printed |= machine.printed;
    progressed_ |=
        std::exchange(machine.wrote_global, false) || !machine.paused || !machine.seems_to_wait();
    if (machine.paused) continue;
    seat.block.reset();
    --taken_;
    if (failure) return failure;
  }
  return std::nullopt;
}

}  // namespace smemlab::sim

#pragma once

#include <deque>
#include <memory>

#include "sim/run/machine.h"
#include "sim/run/scheduler.h"

namespace smemlab::sim {

/// The blocks that are under way at once. That is one, until it seems to wait for another block;
/// under the random schedule it is a few.
class Residents {
 public:
  /// The first block runs on `machine`, which also counts the others' ops.
  Residents(Machine& machine, const Scheduler& scheduler, model::Observer& observer)
      : machine_(machine), scheduler_(scheduler), observer_(observer) {}

  /// Starts the block that comes after `started` others, and further ones as they are needed, which
  /// it counts up to `end`. Returns when none is under way.
  std::optional<device::LaunchFailure> run(std::uint64_t& started, std::uint64_t end);

  /// How many blocks of so many threads can be under way at once.
  static std::uint64_t most_blocks(std::uint64_t threads);

 private:
  /// What a GPU's multiprocessor has for each of its blocks.
  struct Seat {
    Scheduler scheduler;
    std::vector<std::uint8_t> shared;
    std::unique_ptr<Machine> own_machine;
    Machine* machine = nullptr;
    std::unique_ptr<model::BlockObserver> block;  ///< null while the seat is free
  };

  void start(std::uint64_t block);
  /// Gives each block a turn.
  std::optional<device::LaunchFailure> take_turns();

  Machine& machine_;
  const Scheduler& scheduler_;
  model::Observer& observer_;
  std::deque<Seat> seats_;
  std::size_t taken_ = 0;
  bool progressed_ = false;  ///< in the last round of turns
};

}  // namespace smemlab::sim

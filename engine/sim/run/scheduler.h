#pragma once

#include <cstdint>
#include <optional>

#include "model/schedule.h"
#include "sim/run/machine.h"
#include "support/random.h"

namespace smemlab::sim {

/// Decides which lanes of a block run next.
class Scheduler {
 public:
  Scheduler(model::Schedule schedule, std::uint64_t seed)
      : schedule_(schedule), seed_(seed), random_(seed) {}

  /// Runs a block to its end, or to the failure that it returns.
  std::optional<device::LaunchFailure> run_block(Machine& machine, std::uint64_t index,
                                                 model::BlockObserver& observer);

  /// The same in parts, for a block that takes turns with others. It is under way for as long as
  /// `resume` leaves the machine paused.
  void begin_block(Machine& machine, std::uint64_t index, model::BlockObserver& observer);
  std::optional<device::LaunchFailure> resume(Machine& machine);

  [[nodiscard]] model::Schedule schedule() const { return schedule_; }
  /// The block that starts after `started` others.
  [[nodiscard]] std::uint64_t block_after(std::uint64_t started, const model::Launch& launch) const;

 private:
  // Both run until no thread is ready, or the machine is paused.
  void run_in_order(Machine& machine) const;
  void run_at_random(Machine& machine);

  void run_some_lanes(Machine& machine);

  model::Schedule schedule_;
  std::uint64_t seed_;
  Random random_;  ///< of the current block
  bool begun_ = false;
};

}  // namespace smemlab::sim

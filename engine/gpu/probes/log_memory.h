#pragma once

#include <span>

#include "device/device.h"
#include "gpu/probes/log.h"

namespace smemlab::gpu {

/// What the probes need of a device's memory. It grows with the launches.
class LogMemory {
 public:
  explicit LogMemory(device::Device& device);

  [[nodiscard]] log::Shared& shared() const { return *shared_; }

  /// Makes room for so many slots, and tells `config` of them.
  std::span<log::Ring> provide_slots(std::size_t count, log::Config& config);
  /// The same for their threads' copies.
  void provide_copies(std::uint64_t threads, log::Config& config);
  /// The same for a grid of which no block has run.
  void provide_marks(std::uint64_t blocks, log::Config& config);

  /// For slots that a launch has left in no known state.
  void discard_slots();

 private:
  /// Its contents are lost if it has to grow, and are then zeros for slots and marks.
  void grow(device::Symbol& memory, std::uint64_t bytes);

  device::Device& device_;
  log::Shared* shared_;
  std::span<log::Ring> rings_;
  device::Symbol slots_;
  device::Symbol recollections_;
  device::Symbol copies_;
  device::Symbol marks_;
  unsigned mark_ = 0;
};

}  // namespace smemlab::gpu

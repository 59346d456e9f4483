#pragma once

#include <cstdint>
#include <memory>

#include "device/device.h"
#include "model/schedule.h"
#include "model/sources.h"

namespace smemlab::sim {

struct Options {
  model::Schedule schedule = model::Schedule::lockstep;
  std::uint64_t seed = 1;  ///< of the random schedule, and of the garbage in fresh memory
  model::Detail detail;
  unsigned threads = 1;  ///< that a large launch may use, or 0 for all cores; it changes no result
  /// What every byte of fresh device memory holds, and of each block's shared memory, in place of
  /// garbage and of what earlier blocks left.
  std::optional<std::uint8_t> unwritten_byte;
  int architecture = model::default_architecture;  ///< the compute capability that it claims
};

/// A device that interprets PTX. Device `printf` goes to the C `stdout`.
std::unique_ptr<device::Device> make_simulator(const Options& options);
std::unique_ptr<device::BlockReplayer> make_replayer(std::shared_ptr<const ptx::Image> image);

}  // namespace smemlab::sim

#pragma once

#include <cstdint>
#include <memory>

#include "device/saved_launch.h"
#include "model/schedule.h"
#include "model/sources.h"

namespace smemlab::sim {

struct Options {
  model::Schedule schedule = model::Schedule::lockstep;
  std::uint64_t seed = 1;  ///< of the random schedule, and of the garbage in fresh memory
  model::Detail detail;
  unsigned threads = 1;  ///< that a large launch may use, or 0 for all cores; it changes no result
  int architecture = model::default_architecture;  ///< the compute capability that it claims
};

/// How a saved launch is run again.
struct Rerun {
  /// What each unwritten byte of device memory holds, and all of a block's shared memory at its
  /// start, in place of what was there.
  std::optional<std::uint8_t> unwritten_byte;
  std::string* printed = nullptr;  ///< takes device `printf` in place of `stdout`
  std::stop_token stop;            ///< ends the launch, as its deadline would
};

/// A device that interprets PTX. Device `printf` goes to the C `stdout`.
std::unique_ptr<device::Device> make_simulator(const Options& options);
/// A simulator that is ready for the saved launch, whichever engine ran it: its memory lies at the
/// addresses that it had.
std::unique_ptr<device::Device> make_simulator(const Options& options,
                                               std::shared_ptr<const ptx::Image> image,
                                               const device::SavedLaunch& saved, Rerun rerun);

std::unique_ptr<device::BlockReplayer> make_replayer(std::shared_ptr<const ptx::Image> image);

}  // namespace smemlab::sim

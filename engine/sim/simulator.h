#pragma once

#include <cstdint>
#include <memory>

#include "device/saved_launch.h"
#include "model/schedule.h"
#include "model/sources.h"
#include "sim/follow/unwritten_bytes.h"

namespace smemlab::sim {

class Follower;

struct Options {
  model::Schedule schedule = model::Schedule::lockstep;
  std::uint64_t seed = 1;  ///< of the random schedule, and of the garbage in fresh memory
  model::Detail detail;
  unsigned threads = 1;  ///< that a large launch may use, or 0 for all cores; it changes no result
  int architecture = model::default_architecture;  ///< the compute capability that it claims
  std::uint64_t most_ops = ~std::uint64_t{0};      ///< of all launches together
};

/// Which `model::BadValue`s a run follows.
enum class Follow : std::uint8_t {
  undefined,   ///< from warp functions and unset variables
  unwritten,   ///< those, and from unwritten memory
  overflow,    ///< to an address outside all memory
  not_finite,  ///< to a store at `Rerun::watched`
};

/// How a saved launch is run again.
struct Rerun {
  std::string* printed = nullptr;  ///< takes device `printf` in place of `stdout`
  std::stop_token stop;            ///< ends the launch, as its deadline would
  Follow follow = Follow::undefined;
  device::Address watched = 0;
  /// If there are any, only these run, one after the other: at least `least_blocks` of them, and
  /// more until `enough_ops` have been spent.
  std::vector<std::uint64_t> blocks;
  std::size_t least_blocks = 0;
  std::uint64_t enough_ops = ~std::uint64_t{0};
  const std::uint64_t* only_block = nullptr;   ///< or else the one that this is at each launch
  std::uint64_t most_ops = ~std::uint64_t{0};  ///< then the launch is given up
  std::shared_ptr<UnwrittenBytes> unwritten;   ///< the simulator's own
  Follower* follower = nullptr;  ///< sees each op; it needs `Options::threads` to be 1
};

/// Whether the flow graph leaves it open that the kernel uses a variable before it is set.
bool may_use_unset_variables(const ptx::Image& image, const model::Kernel& kernel);

/// A device that interprets PTX. Device `printf` goes to `printed`, or else to the C `stdout`.
std::unique_ptr<device::Device> make_simulator(const Options& options,
                                               std::string* printed = nullptr);
/// A simulator that is ready for the saved launch, whichever engine ran it: its memory lies at the
/// addresses that it had.
std::unique_ptr<device::Device> make_simulator(const Options& options,
                                               std::shared_ptr<const ptx::Image> image,
                                               const device::SavedLaunch& saved, Rerun rerun);

std::unique_ptr<device::BlockReplayer> make_replayer(std::shared_ptr<const ptx::Image> image);

}  // namespace smemlab::sim

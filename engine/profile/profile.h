#pragma once

#include "device/saved_launch.h"
#include "model/gpu_table.h"
#include "model/profile.h"
#include "toolchain/assemble.h"

namespace smemlab::profile {

/// A launch that is about to run, and what is known of its optimised code.
struct Subject {
  std::shared_ptr<const ptx::Image> image;
  device::SavedLaunch saved;  ///< with pages only for constant memory
  /// Reads the rest of its memory.
  std::function<void(device::Address, std::span<std::uint8_t>)> read;
  std::map<device::Address, std::string> names;  ///< of allocations
  std::uint64_t shared_bytes = 0;
  toolchain::Resources resources;
  std::chrono::steady_clock::time_point deadline;
  bool is_rough = false;  ///< fewer blocks will do, as for the worth of advice
};

struct Profiled {
  model::Profile profile;  ///< its locations are in the subject's image
  double ops = 0;          ///< that the simulator would need for the whole launch
};

/// Changes none of the program's memory.
Profiled make_profile(const Subject& subject, const model::GpuTable& gpu);

}  // namespace smemlab::profile

#pragma once

#include "device/saved_launch.h"
#include "profile/sampler.h"

namespace smemlab::profile {

struct Sampled {
  Work work;
  std::uint32_t blocks = 0;
  double ops = 0;  ///< that the simulator would need for the whole launch
};

/// Runs a few blocks of a launch on a simulator of their own. The saved launch needs pages only for
/// constant memory. Throws an `Error` if no block ends.
Sampled sample_launch(const std::shared_ptr<const ptx::Image>& image,
                      const device::SavedLaunch& saved, Sampler::Conditions conditions,
                      double resident_blocks, std::chrono::steady_clock::time_point deadline,
                      bool is_rough);

}  // namespace smemlab::profile

#pragma once

#include "gpu/gpu.h"
#include "gpu/probes/log.h"
#include "ptx/passes/reach.h"

namespace smemlab::gpu {

/// The optimised build without probes, for the blocks that there is no time to check. It is a
/// module of its own, so the variables that a kernel names are copied there and back.
class PlainCode {
 public:
  /// `probed` has the variables of `checked` that count. Throws an `Error` if the build can't be
  /// loaded.
  PlainCode(PlainBuild build, const ptx::Image& checked, device::Device& probed);

  /// Not if the launch could tell the two modules apart, by the address of a function or of a
  /// variable.
  [[nodiscard]] bool can_run(const device::LaunchRequest& request);

  /// Runs the blocks that `config` has not marked.
  std::optional<device::LaunchFailure> launch(device::LaunchRequest request,
                                              const log::Config& config);

 private:
  struct Variable {
    device::Symbol probed;
    device::Address own = 0;
    bool is_constant = false;
  };
  struct Kernel {
    model::Id id = model::no_id;  ///< in this build
    std::vector<Variable> variables;
  };

  const Kernel& kernel_for(const model::Launch& launch);

  const ptx::Image& checked_;
  device::Device& probed_;
  std::unique_ptr<device::Device> device_;
  std::shared_ptr<ptx::Image> image_;
  ptx::Reach reach_;
  std::map<model::Id, Kernel> kernels_;
  std::array<std::uint64_t, 2> marks_{};  ///< as the device has them
};

}  // namespace smemlab::gpu

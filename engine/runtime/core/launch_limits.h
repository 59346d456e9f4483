#pragma once

#include "runtime/core/launch.h"

namespace smemlab::runtime {

/// Throws the `device::CudaError` with which CUDA would refuse a launch, or an `Error` if smemlab
/// can't check it.
void check_launch(Session& state, const Kernel& kernel, const Configuration& configuration);

}  // namespace smemlab::runtime

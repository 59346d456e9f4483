#pragma once

#include <vector_types.h>

#include "runtime/core/session.h"

namespace smemlab::runtime {

/// What stands between `<<<` and `>>>`.
inline model::Dim3 shape(dim3 size) { return {size.x, size.y, size.z}; }

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t dynamic_bytes = 0;
  cudaStream_t stream = nullptr;
  bool is_cooperative = false;
};

/// Runs a kernel to its end. Reports a launch that CUDA refuses, and gives its error; a fault in
/// the kernel becomes the sticky error. `place` is the line that launched it.
cudaError_t launch(Session& state, const Kernel& kernel, const Configuration& configuration,
                   void** arguments, const Frames& place);

}  // namespace smemlab::runtime

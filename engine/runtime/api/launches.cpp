#include <array>

#include "runtime/api/call.h"
#include "runtime/core/frames.h"
#include "runtime/core/launch.h"

namespace smemlab::runtime {
namespace {

/// A thread's `<<<...>>>` launches that have begun. They nest if an argument launches a kernel.
/// Needs no destructor, so it still works in the program's own.
struct Chevrons {
  struct Pending {
    Configuration configuration;
    const void* return_address = nullptr;
  };
  std::array<Pending, 16> pending;
  std::size_t depth = 0;
  const void* launching_from = nullptr;
};

Chevrons& chevrons() {
  thread_local Chevrons of_thread;
  return of_thread;
}

cudaError_t launch_kernel(const void* function, const Configuration& configuration,
                          void** arguments) {
  const void* origin = std::exchange(chevrons().launching_from, nullptr);
  const Frames place = origin != nullptr ? frame_before(origin) : current_frames();
  cudaError_t refusal = cudaSuccess;
  const auto work = [&](Session& state) {
    refusal = launch(state, state.code.kernel(function), configuration, arguments, place);
    if (refusal != cudaSuccess) last_error() = refusal;
  };
  const cudaError_t code =
      call(work, configuration.is_cooperative ? "cudaLaunchCooperativeKernel" : "cudaLaunchKernel");
  return code != cudaSuccess ? code : refusal;
}

}  // namespace

CUDA_API unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t dynamic_bytes,
                                              cudaStream_t stream) {
  Chevrons& open = chevrons();
  open.pending.at(open.depth++) = {{grid, block, dynamic_bytes, stream},
                                   __builtin_return_address(0)};
  return 0;
}

CUDA_API cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* dynamic_bytes,
                                                cudaStream_t* stream) {
  Chevrons& open = chevrons();
  if (open.depth == 0) return last_error() = cudaErrorMissingConfiguration;
  const auto& [configuration, return_address] = open.pending[--open.depth];
  *grid = configuration.grid;
  *block = configuration.block;
  *dynamic_bytes = configuration.dynamic_bytes;
  *stream = configuration.stream;
  open.launching_from = return_address;
  return cudaSuccess;
}

CUDA_API cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                                      std::size_t dynamic_bytes, cudaStream_t stream) {
  return launch_kernel(function, {grid, block, dynamic_bytes, stream}, arguments);
}

CUDA_API cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* function,
                                         void** arguments) {
  bool is_cooperative = false;
  const cudaError_t code = call([&](Session& /*state*/) {
    // The others only change when a launch starts, or how fast it is.
    for (const cudaLaunchAttribute& attribute : std::span(given(launch).attrs, launch->numAttrs)) {
      const auto& cluster = attribute.val.clusterDim;
      if (attribute.id == cudaLaunchAttributeCooperative)
        is_cooperative = attribute.val.cooperative != 0;
      if (attribute.id == cudaLaunchAttributeClusterDimension &&
          cluster.x * cluster.y * cluster.z != 1) {
        throw Error("smemlab does not support thread block clusters");
      }
    }
  });
  if (code != cudaSuccess) return code;
  return launch_kernel(
      function,
      {launch->gridDim, launch->blockDim, launch->dynamicSmemBytes, launch->stream, is_cooperative},
      arguments);
}

CUDA_API cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block,
                                                 void** arguments, std::size_t dynamic_bytes,
                                                 cudaStream_t stream) {
  return launch_kernel(function, {grid, block, dynamic_bytes, stream, true}, arguments);
}

// CUDA 13 launches through a handle. Here it is the host function's address.

CUDA_API cudaError_t __cudaGetKernel(const void** handle, const void* function) {
  *handle = function;
  return cudaSuccess;
}

CUDA_API cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                                        std::size_t dynamic_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, dynamic_bytes, stream);
}

}  // namespace smemlab::runtime

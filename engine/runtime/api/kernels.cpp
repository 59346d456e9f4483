// A kernel's attributes and occupancy.

#include <algorithm>

#include "runtime/api/call.h"
#include "runtime/core/occupancy.h"
#include "support/text.h"

namespace smemlab::runtime {

// Writes only the members that all toolkits have in the same place.
CUDA_API cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return call([&](Session& state) {
    const Kernel& kernel = state.code.kernel(function);
    cudaFuncAttributes& result = given(attributes);
    const toolchain::Resources resources = resources_of(state, kernel);
    result.sharedSizeBytes = kernel.static_bytes;
    result.constSizeBytes = 0;
    result.localSizeBytes = resources.local_bytes;
    result.maxThreadsPerBlock = std::min(static_cast<int>(kernel.thread_limit),
                                         threads_that_fit(state, resources.registers));
    result.numRegs = resources.registers;
    result.ptxVersion = state.setup.simulator.architecture;
    result.binaryVersion = compute_capability(state);
    result.cacheModeCA = 0;
    result.maxDynamicSharedSizeBytes = static_cast<int>(kernel.dynamic_limit);
    result.preferredShmemCarveout = kernel.carveout;
  });
}

CUDA_API cudaError_t cudaFuncSetAttribute(const void* function, int attribute, int value) {
  return call([&](Session& state) {
    Kernel& kernel = state.code.kernel(function);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require(value >= -1 && value <= 100, cudaErrorInvalidValue, "the carveout is a percentage");
      kernel.carveout = value;
      return;
    }
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
      throw Error("smemlab does not support thread block clusters");
    }
    const std::uint64_t most = state.attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    require(value >= 0 && kernel.static_bytes + value <= most, cudaErrorInvalidValue,
            "a block on this device can have {} bytes of shared memory, static ones included",
            with_commas(most));
    kernel.dynamic_limit = value;
    kernel.has_own_limit = true;
  });
}

CUDA_API cudaError_t cudaFuncSetCacheConfig(const void* function, int /*preference*/) {
  return call([&](Session& state) { state.code.kernel(function); });
}

CUDA_API cudaError_t cudaFuncSetSharedMemConfig(const void* function, int /*bank_size*/) {
  return call([&](Session& state) { state.code.kernel(function); });
}

CUDA_API cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                                   const void* function,
                                                                   int threads,
                                                                   std::size_t dynamic_bytes) {
  return call([&](Session& state) {
    const Kernel& kernel = state.code.kernel(function);
    given(blocks) = active_blocks(state, kernel, threads, dynamic_bytes);
    if (!kernel.traits.asks_for_grid || !state.setup.probed || *blocks == 0) return;
    // The program may size a cooperative launch by this.
    const auto checkable = static_cast<int>(state.engine.device->resident_blocks(threads) /
                                            state.attribute(cudaDevAttrMultiProcessorCount));
    if (*blocks <= checkable) return;
    *blocks = std::max(checkable, 1);
    state.reporter.note(
        fmt::format("the occupancy of `{}` is given as that of its checked build, so that a "
                    "cooperative launch fits",
                    kernel.name));
  });
}

CUDA_API cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* function, int threads, std::size_t dynamic_bytes, unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, dynamic_bytes);
}

CUDA_API cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(std::size_t* bytes,
                                                               const void* function, int blocks,
                                                               int threads) {
  return call([&](Session& state) {
    given(bytes) = available_dynamic_bytes(state, state.code.kernel(function), blocks, threads);
  });
}

}  // namespace smemlab::runtime

// A kernel's attributes and occupancy.

#include <cuda_occupancy.h>

#include <algorithm>

#include "runtime/api/call.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

/// Registers are assigned by the final optimised build, which a checked program never gets.
constexpr int assumed_registers = 32;
constexpr int compiled_capability = 75;

cudaOccDeviceProp occupancy_limits(const Session& state) {
  const auto number = [&](cudaDeviceAttr which) {
    return static_cast<int>(state.attribute(which));
  };
  cudaOccDeviceProp limits;
  limits.computeMajor = number(cudaDevAttrComputeCapabilityMajor);
  limits.computeMinor = number(cudaDevAttrComputeCapabilityMinor);
  // The simulator has an H100's shared memory. Its rules also stand in for those of a GPU that is
  // newer than the calculator.
  if (!state.setup.on_gpu || limits.computeMajor > __CUDA_OCC_MAJOR__) {
    limits.computeMajor = 9;
    limits.computeMinor = 0;
  }
  limits.maxThreadsPerBlock = number(cudaDevAttrMaxThreadsPerBlock);
  limits.maxThreadsPerMultiprocessor = number(cudaDevAttrMaxThreadsPerMultiProcessor);
  limits.regsPerBlock = number(cudaDevAttrMaxRegistersPerBlock);
  limits.regsPerMultiprocessor = number(cudaDevAttrMaxRegistersPerMultiprocessor);
  limits.warpSize = number(cudaDevAttrWarpSize);
  limits.numSms = number(cudaDevAttrMultiProcessorCount);
  limits.sharedMemPerBlock = state.attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  limits.sharedMemPerMultiprocessor = state.attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  limits.sharedMemPerBlockOptin = state.attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  limits.reservedSharedMemPerBlock = state.attribute(cudaDevAttrReservedSharedMemoryPerBlock);
  return limits;
}

cudaOccFuncAttributes occupancy_needs(const Kernel& kernel) {
  cudaOccFuncAttributes needs;
  needs.maxThreadsPerBlock = static_cast<int>(kernel.thread_limit);
  needs.numRegs = assumed_registers;
  needs.sharedSizeBytes = kernel.static_bytes;
  needs.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  needs.maxDynamicSharedSizeBytes = kernel.dynamic_limit;
  needs.numBlockBarriers = 1;
  return needs;
}

int active_blocks(Session& state, const Kernel& kernel, int threads, std::size_t dynamic_bytes) {
  const cudaOccFuncAttributes needs = occupancy_needs(kernel);
  const cudaOccDeviceProp limits = occupancy_limits(state);
  const cudaOccDeviceState settings;
  cudaOccResult result{};
  require(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &limits, &needs, &settings, threads,
                                                  dynamic_bytes) == CUDA_OCC_SUCCESS,
          cudaErrorInvalidValue, "there is no occupancy for blocks of {} threads", threads);
  state.reporter.note(fmt::format(
      "occupancy is worked out for {} registers a thread: the real count needs a plain build",
      assumed_registers));
  return std::min(result.activeBlocksPerMultiprocessor,
                  static_cast<int>(state.attribute(cudaDevAttrMaxBlocksPerMultiprocessor)));
}

}  // namespace

// Writes only the members that all toolkits have in the same place.
CUDA_API cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return call([&](Session& state) {
    const Kernel& kernel = state.code.kernel(function);
    cudaFuncAttributes& result = given(attributes);
    result.sharedSizeBytes = kernel.static_bytes;
    result.constSizeBytes = 0;
    result.localSizeBytes = 0;
    result.maxThreadsPerBlock = static_cast<int>(kernel.thread_limit);
    result.numRegs = assumed_registers;
    result.ptxVersion = compiled_capability;
    result.binaryVersion =
        static_cast<int>((state.attribute(cudaDevAttrComputeCapabilityMajor) * 10) +
                         state.attribute(cudaDevAttrComputeCapabilityMinor));
    result.cacheModeCA = 0;
    result.maxDynamicSharedSizeBytes = static_cast<int>(kernel.dynamic_limit);
    result.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
    state.reporter.note(fmt::format(
        "a kernel's attributes give {} registers and no local or constant bytes: the real figures "
        "need a plain build",
        assumed_registers));
  });
}

CUDA_API cudaError_t cudaFuncSetAttribute(const void* function, int attribute, int value) {
  return call([&](Session& state) {
    Kernel& kernel = state.code.kernel(function);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require(value >= -1 && value <= 100, cudaErrorInvalidValue, "the carveout is a percentage");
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
    given(blocks) = active_blocks(state, state.code.kernel(function), threads, dynamic_bytes);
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
    const cudaOccFuncAttributes needs = occupancy_needs(state.code.kernel(function));
    const cudaOccDeviceProp limits = occupancy_limits(state);
    const cudaOccDeviceState settings;
    require(cudaOccAvailableDynamicSMemPerBlock(&given(bytes), &limits, &needs, &settings, blocks,
                                                threads) == CUDA_OCC_SUCCESS,
            cudaErrorInvalidValue, "{} blocks of {} threads don't fit on a multiprocessor", blocks,
            threads);
  });
}

}  // namespace smemlab::runtime

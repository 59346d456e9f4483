#include "runtime/core/occupancy.h"

#include <cuda_occupancy.h>

#include "ptx/debug/names.h"
#include "runtime/core/require.h"
#include "support/files.h"

namespace smemlab::runtime {
namespace {

constexpr int assumed_registers = 32;

cudaOccDeviceProp occupancy_limits(const Session& state) {
  const auto number = [&](cudaDeviceAttr which) {
    return static_cast<int>(state.attribute(which));
  };
  cudaOccDeviceProp limits;
  limits.computeMajor = number(cudaDevAttrComputeCapabilityMajor);
  limits.computeMinor = number(cudaDevAttrComputeCapabilityMinor);
  // The simulator has an H100's multiprocessor. Its rules also stand in for those of a GPU that is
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

cudaOccFuncAttributes occupancy_needs(Session& state, const Kernel& kernel) {
  cudaOccFuncAttributes needs;
  needs.maxThreadsPerBlock = static_cast<int>(kernel.thread_limit);
  needs.numRegs = resources_of(state, kernel).registers;
  needs.sharedSizeBytes = kernel.static_bytes;
  needs.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  needs.maxDynamicSharedSizeBytes = kernel.dynamic_limit;
  needs.numBlockBarriers = 1;
  return needs;
}

}  // namespace

int threads_that_fit(const Session& state, int registers) {
  // A thread's registers are given out in eights, and each quarter of a multiprocessor has its own.
  constexpr int warp = model::warp_size;
  const int per_warp = (std::max(registers, 1) + 7) / 8 * 8 * warp;
  return static_cast<int>(state.attribute(cudaDevAttrMaxRegistersPerBlock)) / 4 / per_warp * 4 *
         warp;
}

int compute_capability(const Session& state) {
  return static_cast<int>((state.attribute(cudaDevAttrComputeCapabilityMajor) * 10) +
                          state.attribute(cudaDevAttrComputeCapabilityMinor));
}

std::map<std::string, toolchain::Resources> measure_kernels(const Setup& setup, int capability) {
  if (setup.toolkit.ptxas.empty()) throw Error("it needs the CUDA toolkit's `ptxas`");
  std::map<std::string, toolchain::Resources> all;
  for (const toolchain::UnitFiles& unit : setup.units) {
    for (const auto& [symbol, resources] :
         toolchain::measure_resources(setup.toolkit, read_file(unit.optimised_ptx), capability,
                                      setup.helpers, setup.ptxas_options_for_a_unit()))
      all[ptx::demangle(symbol)] = resources;
  }
  return all;
}

std::optional<toolchain::Resources> measured_resources(const Session& state, const Kernel& kernel,
                                                       int capability) {
  static auto& by_capability = *new std::map<int, std::map<std::string, toolchain::Resources>>;
  try {
    if (by_capability.try_emplace(capability).second)
      by_capability[capability] = measure_kernels(state.setup, capability);
  } catch (const Error&) {
    return std::nullopt;
  }
  const auto& measured = by_capability[capability];
  const auto found = measured.find(ptx::demangle(kernel.symbol));
  if (found == measured.end()) return std::nullopt;
  return found->second;
}

toolchain::Resources resources_of(Session& state, const Kernel& kernel) {
  if (const auto measured = measured_resources(state, kernel, compute_capability(state)))
    return *measured;
  state.reporter.note(
      fmt::format("`{}` is taken to have {} registers a thread, since `ptxas` can't tell here",
                  kernel.name, assumed_registers));
  return {assumed_registers};
}

int active_blocks(Session& state, const Kernel& kernel, int threads, std::size_t dynamic_bytes) {
  const cudaOccFuncAttributes needs = occupancy_needs(state, kernel);
  const cudaOccDeviceProp limits = occupancy_limits(state);
  const cudaOccDeviceState settings;
  cudaOccResult result{};
  require(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &limits, &needs, &settings, threads,
                                                  dynamic_bytes) == CUDA_OCC_SUCCESS,
          cudaErrorInvalidValue, "there is no occupancy for blocks of {} threads", threads);
  return std::min(result.activeBlocksPerMultiprocessor,
                  static_cast<int>(state.attribute(cudaDevAttrMaxBlocksPerMultiprocessor)));
}

std::size_t available_dynamic_bytes(Session& state, const Kernel& kernel, int blocks, int threads) {
  const cudaOccFuncAttributes needs = occupancy_needs(state, kernel);
  const cudaOccDeviceProp limits = occupancy_limits(state);
  const cudaOccDeviceState settings;
  std::size_t bytes = 0;
  require(cudaOccAvailableDynamicSMemPerBlock(&bytes, &limits, &needs, &settings, blocks,
                                              threads) == CUDA_OCC_SUCCESS,
          cudaErrorInvalidValue, "{} blocks of {} threads don't fit on a multiprocessor", blocks,
          threads);
  return bytes;
}

}  // namespace smemlab::runtime

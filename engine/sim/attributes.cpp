#include "sim/attributes.h"

#include <driver_types.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/addresses.h"

namespace smemlab::sim {
namespace {

// What every compute capability has, with an H100's multiprocessor. All others are zero.
constexpr auto attributes = std::to_array<std::pair<cudaDeviceAttr, int>>({
    {cudaDevAttrCooperativeLaunch, 1},
    {cudaDevAttrMultiProcessorCount, 1},
    {cudaDevAttrWarpSize, model::warp_size},
    {cudaDevAttrMaxThreadsPerBlock, 1024},
    {cudaDevAttrMaxThreadsPerMultiProcessor, 2048},
    {cudaDevAttrMaxBlocksPerMultiprocessor, 32},
    {cudaDevAttrMaxBlockDimX, 1024},
    {cudaDevAttrMaxBlockDimY, 1024},
    {cudaDevAttrMaxBlockDimZ, 64},
    {cudaDevAttrMaxGridDimX, 0x7FFFFFFF},
    {cudaDevAttrMaxGridDimY, 65535},
    {cudaDevAttrMaxGridDimZ, 65535},
    {cudaDevAttrMaxRegistersPerBlock, 65536},
    {cudaDevAttrMaxRegistersPerMultiprocessor, 65536},
    {cudaDevAttrMaxSharedMemoryPerBlock, 48 * 1024},
    {cudaDevAttrMaxSharedMemoryPerBlockOptin, max_shared_bytes},
    {cudaDevAttrMaxSharedMemoryPerMultiprocessor, max_shared_bytes + shared_start},
    {cudaDevAttrReservedSharedMemoryPerBlock, shared_start},
    {cudaDevAttrTotalConstantMemory, 65536},
    {cudaDevAttrMaxPitch, 0x7FFFFFFF},
    {cudaDevAttrTextureAlignment, 512},
    {cudaDevAttrTexturePitchAlignment, 32},
    {cudaDevAttrSurfaceAlignment, 512},
    {cudaDevAttrClockRate, 1'000'000},
    {cudaDevAttrMemoryClockRate, 1'000'000},
    {cudaDevAttrGlobalMemoryBusWidth, 256},
    {cudaDevAttrL2CacheSize, 4 << 20},
    {cudaDevAttrGlobalL1CacheSupported, 1},
    {cudaDevAttrLocalL1CacheSupported, 1},
    {cudaDevAttrSingleToDoublePrecisionPerfRatio, 2},
    {cudaDevAttrGpuOverlap, 1},
    {cudaDevAttrAsyncEngineCount, 1},
    {cudaDevAttrCanMapHostMemory, 1},
    {cudaDevAttrUnifiedAddressing, 1},
    {cudaDevAttrManagedMemory, 1},
    {cudaDevAttrConcurrentManagedAccess, 1},
});

}  // namespace

std::optional<int> device_attribute(int which, int architecture) {
  if (which == cudaDevAttrComputeCapabilityMajor) return architecture / 10;
  if (which == cudaDevAttrComputeCapabilityMinor) return architecture % 10;
  if (which < 1 || which >= cudaDevAttrMax) return std::nullopt;
  const auto found =
      std::ranges::find_if(attributes, [&](const auto& entry) { return entry.first == which; });
  return found == attributes.end() ? 0 : found->second;
}

}  // namespace smemlab::sim

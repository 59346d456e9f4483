#pragma once

#include <cstdint>
#include <optional>

namespace smemlab::sim {

/// The most shared memory that a block can get through `cudaFuncSetAttribute`.
inline constexpr std::uint32_t max_shared_bytes = 227 * 1024;

/// The simulated device's value of a `cudaDeviceAttr`.
std::optional<int> device_attribute(int which, int architecture);

}  // namespace smemlab::sim

#pragma once

#include "device/saved_launch.h"

namespace smemlab::runner {

struct Differences {
  std::uint64_t values = 0;  ///< in all regions
  std::string name;          ///< of the first buffer that has any; empty where bytes were counted
  std::uint64_t values_there = 0;
};

/// Compares two copies of the same regions, value by value in the kernels' own types. A struct's
/// padding never counts, and nor does rounding.
Differences differences(const model::Program& program, const device::SavedMemory& one,
                        const device::SavedMemory& other);

}  // namespace smemlab::runner

#pragma once

#include "runtime/reruns/reruns.h"

namespace smemlab::runtime {

/// The length of the rows in which a launch treats a flat buffer of so many elements; 0 if nothing
/// shows any. It goes by how far apart neighbouring threads store, and by the launch's arguments.
std::uint64_t row_length_of(const Reruns& reruns, const device::SavedLaunch& saved,
                            device::Address start, std::uint64_t elements, std::uint64_t stride);

}  // namespace smemlab::runtime

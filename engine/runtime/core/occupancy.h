#pragma once

#include "runtime/core/session.h"
#include "toolchain/assemble.h"

namespace smemlab::runtime {

/// How many threads with so many registers each a block may have.
int threads_that_fit(const Session& state, int registers);

/// Such as 75.
int compute_capability(const Session& state);

/// By the kernels' names as C++ writes them, which unlike their symbols are the same in every
/// build. Throws an `Error` if `ptxas` fails.
std::map<std::string, toolchain::Resources> measure_kernels(const Setup& setup, int capability);

/// Nothing where `ptxas` can't tell.
std::optional<toolchain::Resources> measured_resources(const Session& state, const Kernel& kernel,
                                                       int capability);

/// What a plain optimised build for this device gives the kernel.
toolchain::Resources resources_of(Session& state, const Kernel& kernel);

/// How many blocks of that build fit on a multiprocessor. Both throw `device::CudaError`.
int active_blocks(Session& state, const Kernel& kernel, int threads, std::size_t dynamic_bytes);
std::size_t available_dynamic_bytes(Session& state, const Kernel& kernel, int blocks, int threads);

}  // namespace smemlab::runtime

#pragma once

#include "runtime/core/session.h"
#include "toolchain/assemble.h"

namespace smemlab::runtime {

/// What a plain optimised build for this device gives the kernel.
toolchain::Resources resources_of(Session& state, const Kernel& kernel);

/// How many blocks of that build fit on a multiprocessor. Both throw `device::CudaError`.
int active_blocks(Session& state, const Kernel& kernel, int threads, std::size_t dynamic_bytes);
std::size_t available_dynamic_bytes(Session& state, const Kernel& kernel, int blocks, int threads);

}  // namespace smemlab::runtime

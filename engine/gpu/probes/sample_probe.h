#pragma once

#include "gpu/probes/context.h"

namespace smemlab::gpu {

/// Logs the variables that are in scope at `instruction`, in the watched warp.
void write_samples(const ProbeContext& context, const ptx::Instruction& instruction);

}  // namespace smemlab::gpu

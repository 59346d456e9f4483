#pragma once

#include "gpu/probes/context.h"

namespace smemlab::gpu {

/// Whether `instruction` is a load, store or atomic that can reach shared memory.
bool may_access_shared(const BodyWriter& out, const ptx::Instruction& instruction);

/// Writes such an access, without its guard. Where it reaches shared memory it is logged, and it
/// takes place only if it is aligned and inside the block's allocation.
void write_access(const ProbeContext& context, const ptx::Instruction& instruction);

}  // namespace smemlab::gpu

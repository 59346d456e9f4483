#pragma once

#include "gpu/probes/context.h"

namespace smemlab::gpu {

/// Whether `instruction` is a load, store or atomic that can reach shared or global memory.
bool may_be_logged(const ProbeWriter& out, const ptx::Instruction& instruction);

/// Writes such an access, without its guard. In those two spaces it is logged. In shared memory it
/// takes place only if it is aligned and inside the block's allocation.
void write_access(const ProbeContext& context, const ptx::Instruction& instruction);

}  // namespace smemlab::gpu

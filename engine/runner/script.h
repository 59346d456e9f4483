#pragma once

#include "runner/program.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// Adds to the calls that the runtime has recorded all that `Trace::script` needs from the build.
void complete_script(const Program& program, const model::Request& request,
                     const runtime::Setup& setup, model::Trace& trace);

}  // namespace smemlab::runner

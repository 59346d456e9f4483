#pragma once

#include "model/program.h"
#include "runtime/protocol.h"
#include "toolchain/build.h"

namespace smemlab::runner {

/// The innermost of the frames that is in the user's code; unknown if none is, or if `addr2line` is
/// missing. Adds its file to `files`.
model::Location locate_on_host(const runtime::Frames& frames, const toolchain::Build& host,
                               std::vector<model::SourceFile>& files);

}  // namespace smemlab::runner

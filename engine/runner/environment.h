#pragma once

#include "process/process.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// Lets the program find smemlab's runtime, and the runtime its `folder`. `setup` gets the old
/// values, which the runtime puts back before `main`.
void prepare_environment(const std::filesystem::path& folder, process::Command& command,
                         runtime::Setup& setup);

/// For device code that may be a stranger's: the program can then read only what it needs, which
/// is copied into `folder`.
void confine(const std::filesystem::path& folder, process::Command& command, runtime::Setup& setup);

}  // namespace smemlab::runner

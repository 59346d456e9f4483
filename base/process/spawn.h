#pragma once

#include <sys/types.h>

#include "process/descriptor.h"
#include "process/process.h"

namespace smemlab::process {

/// Starts `smemlab-supervise` on the command, and gives its process, which the caller must reap.
/// It does not fork: a fork copies the window's page tables at every edit, and under g++'s address
/// sanitizer it can inherit another thread's lock on the heap.
pid_t spawn_supervised(const Command& command, const Descriptor& output, const Descriptor& errors);

}  // namespace smemlab::process

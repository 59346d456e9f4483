#pragma once

#include "ptx/module.h"

namespace smemlab::gpu {

/// What a module's code does that takes more of the probes. Most code does none of it.
struct ProbeNeeds {
  explicit ProbeNeeds(const ptx::Module& module);
  ProbeNeeds() = default;

  bool releases = false;         ///< so a write must be in the log before any read that sees it
  bool releases_widely = false;  ///< to other blocks, whose logs are read on other threads
  bool polls = false;            ///< it may wait in a loop for a global flag or lock
  bool shuffles = false;         ///< so a block may have to be replayed, from its loads' values
  bool copies = false;           ///< with `cp.async`, whose data must be held until it lands
};

/// Whether threads may spin on an access.
bool may_poll(const ptx::Instruction& access);

}  // namespace smemlab::gpu

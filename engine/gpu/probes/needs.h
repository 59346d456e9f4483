#pragma once

#include <map>
#include <string>

#include "ptx/module.h"

namespace smemlab::gpu {

/// What a kernel does that takes more of the probes. Most do none of it.
struct ProbeNeeds {
  bool releases = false;         ///< so a write must be in the log before any read that sees it
  bool releases_widely = false;  ///< to other blocks, whose logs are read on other threads
  bool polls = false;            ///< it may wait in a loop for a global flag or lock
  bool shuffles = false;         ///< so a block may have to be replayed, from its loads' values
  bool copies = false;           ///< with `cp.async`, whose data must be held until it lands

  void add(const ProbeNeeds& more);
};

/// By each function's name: the needs of all the kernels that may call it. A function that lands
/// copies needs room for them in every caller, so `copies` is the whole module's.
std::map<std::string, ProbeNeeds> find_needs(const ptx::Module& module);

/// Whether threads may spin on an access.
bool may_poll(const ptx::Instruction& access);

}  // namespace smemlab::gpu

#pragma once

#include <map>
#include <string>

#include "device/device.h"
#include "gpu/probes/needs.h"

namespace smemlab::gpu {

struct ProbedCode {
  /// Runs like any other, once `smemlab_config` holds a `log::Config`. When describing, a kernel
  /// reports the address of each of its `model::Kernel::arrays`, then that of the dynamic bytes.
  ptx::Image image;
  std::map<model::Id, std::string>
      stops;  ///< by site: the unsupported feature, or the misalignment
  std::vector<model::Semantics> semantics;  ///< by site, so that the log need not carry them
  std::map<std::string, ProbeNeeds> needs;  ///< by function
};

/// Writes probes into every function (docs/contributing/architecture.md).
ProbedCode instrument(const ptx::Image& image, const model::Detail& detail);

}  // namespace smemlab::gpu

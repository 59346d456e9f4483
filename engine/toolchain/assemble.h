#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "toolchain/toolkit.h"

namespace smemlab::toolchain {

/// The cubin that `ptxas` makes of `ptx` for a compute capability such as 90. Cached. Throws an
/// `Error` with the assembler's messages. Only code inside a checked program, which can't tell
/// where smemlab is installed, needs to give `helpers`.
std::string assemble(const Toolkit& toolkit, const std::string& ptx, int compute_capability,
                     const std::vector<std::string>& options = {},
                     const std::filesystem::path& helpers = library_folder());

/// What `ptxas` gives a kernel.
struct Resources {
  int registers = 0;  ///< of a thread
  std::uint64_t local_bytes = 0;
};

/// By the kernels' symbols. Cached, and throws like `assemble`.
std::map<std::string, Resources> measure_resources(const Toolkit& toolkit, const std::string& ptx,
                                                   int compute_capability,
                                                   const std::filesystem::path& helpers);

}  // namespace smemlab::toolchain

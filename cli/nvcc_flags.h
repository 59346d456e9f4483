#pragma once

#include <string>
#include <vector>

#include "cli/options.h"

namespace smemlab::cli {

/// Moves nvcc's flags from `words` into `options`, and leaves the files and smemlab's own options.
/// Flags that change nothing about a check are dropped, and so is `-o` unless the command
/// `has_output`. Throws an `Error` for a value that nvcc would refuse.
void take_nvcc_flags(std::vector<std::string>& words, bool has_output, Options& options);

}  // namespace smemlab::cli

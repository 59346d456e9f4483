#pragma once

#include <vector>

#include "cli/options.h"
#include "runs/result.h"

namespace smemlab::cli {

/// Runs the program, and the version that `--beside` names if it does, for viewing.
std::vector<runs::Result> run_for_viewing(const Options& options, const Job& job);

}  // namespace smemlab::cli

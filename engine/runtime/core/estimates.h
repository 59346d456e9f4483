#pragma once

#include <string>

#include "model/launch.h"

namespace smemlab::runtime {

/// "40 s", "12 minutes", "3 hours"
std::string rough_time(double seconds);

/// Of a launch that the time limit cut short: what share was checked, and what would fit.
std::string advice_on_size(model::Dim3 grid, std::uint64_t blocks_checked, double seconds_needed,
                           double time_limit);

}  // namespace smemlab::runtime

#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "support/job.h"

namespace smemlab {

/// `jobs`, or the number of cores if that is 0.
unsigned thread_count(unsigned jobs);

/// Calls `work(i, quiet)` for each `i` below `count`, on `thread_count(jobs)` threads.
/// It reports the share that is done to `job`, one call at a time; `quiet` only carries the stop
/// request. After an exception no more work is started, and the first one is thrown again here.
void in_parallel(std::size_t count, unsigned jobs, const std::string& activity, const Job& job,
                 const std::function<void(std::size_t, const Job&)>& work);

}  // namespace smemlab

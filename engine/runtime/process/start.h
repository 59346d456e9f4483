#pragma once

#include "runtime/core/session.h"

namespace smemlab::runtime {

/// Starts the session at the first call, which comes before `main`. It lasts as long as the
/// process.
Session& session();

/// The calling thread's, for `cudaGetLastError`.
cudaError_t& last_error();

}  // namespace smemlab::runtime

#pragma once

#include "model/request.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

inline bool is_traced(model::Mode mode) {
  return mode == model::Mode::traced || mode == model::Mode::traced_optimised;
}

/// All of a run's setup that does not depend on its code or on the machine.
runtime::Setup setup_for(const model::Request& request, model::Engine engine);

}  // namespace smemlab::runner

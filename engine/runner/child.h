#pragma once

#include "runner/program.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// None of the program's code has run.
class StartFailure : public Error {
 public:
  using Error::Error;
};

inline bool is_traced(model::Mode mode) {
  return mode == model::Mode::traced || mode == model::Mode::traced_optimised;
}

/// The setup that `request` asks for on an engine other than `automatic`.
runtime::Setup make_setup(const Program& program, const model::Request& request,
                          model::Engine engine);

/// Runs the program once, and takes the second looks that the setup asks for.
model::Trace run_child(const Program& program, const model::Request& request, runtime::Setup setup,
                       const Job& job);

}  // namespace smemlab::runner

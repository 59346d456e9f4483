#pragma once

#include "runner/program.h"
#include "runner/setup.h"
#include "runtime/protocol.h"

namespace smemlab::runner {

/// None of the program's code has run.
class StartFailure : public Error {
 public:
  using Error::Error;
};

/// The setup that `request` asks for on an engine other than `automatic`.
runtime::Setup make_setup(const Program& program, const model::Request& request,
                          model::Engine engine);

/// Runs the program once, and takes the second looks that the setup asks for.
model::Trace run_child(const Program& program, const model::Request& request, runtime::Setup setup,
                       const Job& job);

}  // namespace smemlab::runner

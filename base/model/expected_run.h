#pragma once

#include "model/trace.h"

namespace smemlab::model {

/// Takes the outputs of one run for those that another should have, as `--expect` would: `run` gets
/// a `wrong-output` for each that differs, and a note for each that has no counterpart. Outputs are
/// paired by name, or else by their place among those of one size. `reference` names `expected` in
/// messages.
void expect_outputs_of(const Trace& expected, const std::string& reference, double tolerance,
                       Trace& run);

}  // namespace smemlab::model

#pragma once

#include "sim/decode/decoder.h"

namespace smemlab::sim {

/// Emits a routine's first ops. They give garbage to the user's variables that may be used before
/// they are set, and zero to the compiler's own, so that no thread sees what another left.
void start_variables(Decoder& decoder, const Dataflow& dataflow);

}  // namespace smemlab::sim

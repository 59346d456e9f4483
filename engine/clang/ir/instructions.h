#pragma once

#include "clang/ir/values.h"

namespace smemlab::clang::ir {

/// Reads to the end of the line. Of an unknown instruction it keeps the opcode and the location.
Instruction read_instruction(Reader& reader, ValueReader& values);

}  // namespace smemlab::clang::ir

#pragma once

#include "model/trace.h"

namespace smemlab::model {

/// Throws an `Error` unless every id, position and thread in the run refers to something that is
/// there. Two things may not: a line past a file's end (`#line`), and a witness's moment.
void validate(const Trace& trace);
void validate(const Program& program);

}  // namespace smemlab::model

#pragma once

#include "runtime/core/session.h"

namespace smemlab::runtime {

struct ErrorText {
  int code;
  const char* name;
  const char* text;
};

/// As NVIDIA's runtime has it.
ErrorText error_text(int code);

/// Makes a `failed-call` of a failure that the arguments caused, and a note of any other. `cause`
/// is for one that names none.
void report_failure(Session& state, std::string_view function, const device::CudaError& failure,
                    model::Cause cause, const Frames& place);

}  // namespace smemlab::runtime

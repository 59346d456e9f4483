#pragma once

#include "check/wording.h"

/// The `uninitialized-read`s of a thread's own variables.
namespace smemlab::check {

void report_unset_variable(const model::BadValue& value, BlockLog& log);
void describe_unset_variable(const Wording& words, model::Finding& finding);

}  // namespace smemlab::check

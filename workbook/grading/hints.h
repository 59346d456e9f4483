#pragma once

#include <string>

#include "model/sources.h"

namespace smemlab::grading {

/// What to write instead, as a clause, where a learner's usual slip is behind an error of either
/// compiler's in the device part of `text`. Otherwise empty.
std::string hint_for(const model::Diagnostic& error, const std::string& text);

}  // namespace smemlab::grading

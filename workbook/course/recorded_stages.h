#pragma once

#include <vector>

#include "course/stage_run.h"

namespace smemlab::course {

/// What a recording holds: each stage that compiles at the defaults, the exercise and its solution
/// too, and each other stage and parameters that a step shows.
std::vector<StageRun> recorded_stages(const Lesson& lesson);

}  // namespace smemlab::course

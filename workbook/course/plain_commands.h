#pragma once

#include <string>
#include <vector>

#include "course/stage_run.h"

namespace smemlab::course {

/// Shell commands, for `Lesson::root`, that reproduce the run with NVIDIA's tools alone.
std::vector<std::string> plain_commands(const Lesson& lesson, const StageRun& run);

}  // namespace smemlab::course

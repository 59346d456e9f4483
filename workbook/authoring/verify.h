#pragma once

#include <vector>

#include "course/mistake.h"
#include "course/stage_run.h"
#include "runs/runs.h"

namespace smemlab::authoring {

/// Runs, on the simulator, all that the lessons claim (docs/writing-lessons.md), and returns what
/// does not hold, by lesson and line. Of the settings, only `timeout` and `jobs` count. Throws
/// `NotDone` if a claim's run could not be done.
std::vector<course::Mistake> verify(const runs::Runs& runs,
                                    const std::vector<course::Lesson>& lessons,
                                    const model::Settings& settings, const Job& job = {});

}  // namespace smemlab::authoring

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

/// One for each definition that an answer may not change.
std::vector<course::Mistake> notes_on_definitions(const std::vector<course::Lesson>& lessons);

}  // namespace smemlab::authoring

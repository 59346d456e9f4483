#pragma once

#include <vector>

#include "workbook/mistake.h"
#include "workbook/stage_run.h"

namespace smemlab::workbook {

/// Runs, on the simulator, all that the lessons claim (docs/writing-lessons.md), and returns what
/// does not hold, by lesson and line. Of the settings, only `timeout` and `jobs` count.
std::vector<Mistake> verify(const std::vector<Lesson>& lessons, const runner::Settings& settings,
                            const Job& job = {});

}  // namespace smemlab::workbook

#pragma once

#include <string>
#include <vector>

#include "workbook/stage_run.h"

namespace smemlab::workbook {

/// Shell commands, for `Lesson::root`, that reproduce the run with NVIDIA's tools alone.
std::vector<std::string> plain_commands(const Lesson& lesson, const StageRun& run);

}  // namespace smemlab::workbook

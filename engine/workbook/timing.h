#pragma once

#include <vector>

#include "workbook/stage_run.h"

namespace smemlab::workbook {

/// What `time_stage` asks of the runner.
std::vector<runner::Request> timing_requests(const Lesson& lesson, StageRun run);

/// Times the plain build on a GPU: at each value of the lesson's sweep, or once if it has none.
/// `Timing::parameters` holds the swept parameter.
std::vector<trace::Timing> time_stage(const Lesson& lesson, const StageRun& run,
                                      const Job& job = {});

}  // namespace smemlab::workbook

#pragma once

#include "runner/saved/saved_run.h"

namespace smemlab::runner {

/// Runs the launches that have a race under one schedule after another, and compares what they
/// write and print. `passed` is of the program. Nothing if no launch has a race within it.
std::optional<model::ScheduleSearch> search_schedules(const SavedRun& run, bool passed,
                                                      const Job& job);

/// Adds to the trace of a run what its setup asks for.
void take_second_looks(const std::shared_ptr<const SavedRun>& run, model::Trace& trace,
                       const Job& job);

}  // namespace smemlab::runner

#pragma once

#include <filesystem>
#include <vector>

#include "workbook/stage_run.h"

/// Runs of a lesson on a real GPU, for those who have none, and on the simulator for its steps
/// about one schedule. Reading them needs no toolkit.
namespace smemlab::workbook {

/// `assets/recordings/ID.smemtrace` in the lesson's pack.
std::filesystem::path recording_file(const Lesson& lesson);

/// `ID.sim.smemtrace` beside it, with the simulator's runs of the steps about one schedule.
std::filesystem::path simulated_file(const Lesson& lesson);

/// The runs in those files, as far as they exist. Throws an `Error` if one is damaged.
/// The run of each timed stage at the lesson's defaults has the sweep's `timings`.
std::vector<trace::Trace> load_recording(const Lesson& lesson);

/// The GPU's run with the same sources and parameters, or null. If `run` asks for the simulator, a
/// run with its schedule and seed goes first.
const trace::Trace* find_recorded(const std::vector<trace::Trace>& recording, const Lesson& lesson,
                                  const StageRun& run);

/// The same, but throws an `Error` if there is none.
const trace::Trace& recorded_run(const std::vector<trace::Trace>& recording, const Lesson& lesson,
                                 const StageRun& run);

/// Whether recordings stand in for runs unasked: no engine was chosen, and there is no toolkit.
bool falls_back_on_recordings(const runner::Settings& settings);

/// What a recording holds: each stage that compiles at the defaults, the exercise and its solution
/// too, and each other stage and parameters that a step shows.
std::vector<StageRun> recorded_runs(const Lesson& lesson);

}  // namespace smemlab::workbook

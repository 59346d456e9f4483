#pragma once

#include <filesystem>
#include <vector>

#include "workbook/stage_run.h"

/// Runs of a lesson on a real GPU, for those who have none, and on the simulator for its steps
/// about one schedule. Reading them needs no toolkit.
namespace smemlab::workbook {

/// `assets/recordings/ID.smemtrace` in the lesson's pack. The simulator's runs are beside it, in
/// `ID.sim.smemtrace`.
std::filesystem::path recording_file(const Lesson& lesson);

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

/// Runs those on a GPU, and the steps about one schedule on the simulator; with `Engine::sim`, only
/// the latter. Writes each lesson's files into `folder`, or into its pack if that is empty. Returns
/// a message for each lesson that it could not record.
std::vector<std::string> record(const std::vector<Lesson>& lessons,
                                const std::filesystem::path& folder,
                                const runner::Settings& settings, const Job& job = {});

}  // namespace smemlab::workbook

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runner/runner.h"
#include "workbook/lesson.h"

/// Runs a lesson's stages. Everything here may be called from any thread.
namespace smemlab::workbook {

/// Text that stands in for shipped files, by `Stage::kernel` or `Stage::host`.
using Edits = std::map<std::filesystem::path, std::string>;

struct StageRun {
  std::string stage;  ///< its id
  Values values;      ///< parameters left out have their defaults
  runner::Settings settings;
  Edits edits;                       ///< those of other files are ignored
  bool optimised = false;            ///< trace the optimised PTX instead of the debug build
  Values overrides;                  ///< win over what the stage pins, which wins over `values`
  std::uint32_t watched_thread = 0;  ///< see `device::Recording`
};

/// `settings` with the scene's schedule and seed, and the simulator if the scene needs it.
runner::Settings scene_settings(const Scene& scene, runner::Settings settings);

/// What `run_stage` asks of the runner; also for `runner::search_schedules`.
runner::Request stage_request(const Lesson& lesson, const StageRun& run);

/// Identifies the sources, macros and arguments of a run, and nothing else.
std::string stage_fingerprint(const Lesson& lesson, const StageRun& run);

/// `runner::run`, with every path in its result or its error relative to the pack.
trace::Trace run_request(const Lesson& lesson, const runner::Request& request, const Job& job = {});

/// The trace, with its label, lesson and fingerprint, and on a GPU its `plain_outcome`. Its
/// `Program::files` are named as in `Stage::kernel` and `Stage::host`, and so are the diagnostics
/// of a `toolchain::CompileError`. Throws what `runner::run` throws.
trace::Trace run_stage(const Lesson& lesson, const StageRun& run, const Job& job = {});

/// The N of the line "N wrong" that a host program prints, if it came that far.
std::optional<std::uint64_t> wrong_count(const trace::Outcome& outcome);

}  // namespace smemlab::workbook

#include "workbook/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "toolchain/toolkit.h"
#include "trace/stream.h"

namespace smemlab::workbook {
namespace fs = std::filesystem;

fs::path recording_file(const Lesson& lesson) {
  return lesson.root / "assets" / "recordings" / (lesson.id + ".smemtrace");
}

fs::path simulated_file(const Lesson& lesson) {
  return recording_file(lesson).replace_extension(".sim.smemtrace");
}

std::vector<trace::Trace> load_recording(const Lesson& lesson) {
  std::vector<trace::Trace> runs;
  for (const fs::path& file : {recording_file(lesson), simulated_file(lesson)}) {
    std::error_code ignored;
    if (fs::exists(file, ignored)) std::ranges::move(trace::load(file), back_inserter(runs));
  }
  return runs;
}

const trace::Trace* find_recorded(const std::vector<trace::Trace>& recording, const Lesson& lesson,
                                  const StageRun& run) {
  const std::string wanted = stage_fingerprint(lesson, run);
  const trace::Trace* on_gpu = nullptr;
  for (const trace::Trace& trace : recording) {
    if (trace.label != run.stage || trace.fingerprint != wanted) continue;
    const trace::Provenance& made = trace.provenance;
    if (made.engine == "gpu") {
      on_gpu = &trace;
    } else if (run.settings.engine == runner::Engine::sim &&
               made.schedule == name(run.settings.schedule) && made.seed == run.settings.seed) {
      return &trace;
    }
  }
  return on_gpu;
}

const trace::Trace& recorded_run(const std::vector<trace::Trace>& recording, const Lesson& lesson,
                                 const StageRun& run) {
  if (const trace::Trace* trace = find_recorded(recording, lesson, run)) return *trace;
  throw Error(fmt::format("{} has no recording of its stage `{}` with this code and these settings",
                          lesson.id, run.stage));
}

bool falls_back_on_recordings(const runner::Settings& settings) {
  if (settings.engine != runner::Engine::automatic) return false;
  try {
    toolchain::find_toolkit();
    return false;
  } catch (const Error&) {
    return true;
  }
}

std::vector<StageRun> recorded_runs(const Lesson& lesson) {
  std::vector<StageRun> runs;
  std::set<std::string> seen;
  const auto add = [&](const std::string& stage, const Values& values) {
    if (stage.empty() || !lesson.stage(stage).compile_error.empty()) return;
    StageRun run{.stage = stage, .values = values};
    if (seen.insert(stage + stage_fingerprint(lesson, run)).second) runs.push_back(std::move(run));
  };
  const Scene& opening = lesson.opening;
  add(opening.left, opening.values);
  add(opening.right, opening.values);
  for (const Stage* stage : lesson.all_stages()) add(stage->id, opening.values);
  for (const Step& step : lesson.steps) {
    add(step.scene.left, step.scene.values);
    add(step.scene.right, step.scene.values);
  }
  return runs;
}

}  // namespace smemlab::workbook

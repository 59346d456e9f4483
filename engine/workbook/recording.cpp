#include "workbook/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "toolchain/toolkit.h"
#include "trace/stream.h"
#include "workbook/prebuild.h"
#include "workbook/timing.h"

namespace smemlab::workbook {
namespace fs = std::filesystem;
namespace {

/// One run of a recording that is being made.
struct Take {
  const Lesson* lesson = nullptr;
  StageRun run;
  bool timed = false;
};

void plan_on_gpu(const Lesson& lesson, const runner::Settings& settings, std::vector<Take>& takes) {
  std::set<std::string> to_time;
  if (lesson.timing) to_time.insert(lesson.timing->stages.begin(), lesson.timing->stages.end());
  for (StageRun& run : recorded_runs(lesson)) {
    run.settings = settings;
    run.settings.engine = runner::Engine::gpu;        // never the simulator in its place
    const bool timed = to_time.erase(run.stage) > 0;  // a stage's first run has the defaults
    takes.push_back({&lesson, std::move(run), timed});
  }
}

/// The step names its schedule, or it shows the damage of a race, which a GPU may hide.
bool depends_on_schedule(const Lesson& lesson, const Scene& scene) {
  const Stage& left = lesson.stage(scene.left);
  return scene.needs_simulator || (left.right_output == false &&
                                   std::ranges::count(left.findings, trace::FindingKind::race) > 0);
}

void plan_schedules(const Lesson& lesson, const runner::Settings& settings,
                    std::vector<Take>& takes) {
  std::set<std::tuple<std::string, Values, sim::Schedule, std::uint64_t>> seen;
  for (const Step& step : lesson.steps) {
    Scene scene = step.scene;
    if (!depends_on_schedule(lesson, scene)) continue;
    scene.needs_simulator = true;
    for (const std::string& stage : {scene.left, scene.right}) {
      if (stage.empty() || !lesson.stage(stage).compile_error.empty() ||
          !seen.emplace(stage, scene.values, scene.schedule, scene.seed).second) {
        continue;
      }
      takes.push_back({&lesson, {stage, scene.values, scene_settings(scene, settings)}});
    }
  }
}

fs::path simulated_file(const Lesson& lesson) {
  return recording_file(lesson).replace_extension(".sim.smemtrace");
}

void build(const std::vector<Take>& takes, unsigned jobs, const Job& job) {
  std::vector<runner::Request> requests;
  for (const Take& take : takes) {
    requests.push_back(stage_request(*take.lesson, take.run));
    if (take.timed)
      std::ranges::move(timing_requests(*take.lesson, take.run), back_inserter(requests));
  }
  build_all(requests, runner::prepare, jobs, job);
}

trace::Trace perform(const Take& take, const Job& job) {
  trace::Trace trace = run_stage(*take.lesson, take.run, job);
  for (const trace::Problem& problem : trace.problems) {
    if (problem.kind == trace::Problem::Kind::not_done) throw Error(problem.message);
  }
  if (take.timed) trace.timings = time_stage(*take.lesson, take.run, job);
  return trace;
}

}  // namespace

fs::path recording_file(const Lesson& lesson) {
  return lesson.root / "assets" / "recordings" / (lesson.id + ".smemtrace");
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

std::vector<std::string> record(const std::vector<Lesson>& lessons, const fs::path& folder,
                                const runner::Settings& settings, const Job& job) {
  const bool with_gpu = settings.engine != runner::Engine::sim;
  if (with_gpu && runner::resolve(settings) == runner::Engine::sim) {
    throw Error("recording needs an NVIDIA GPU; `smemlab doctor` says what was found");
  }
  std::vector<Take> takes;
  for (const Lesson& lesson : lessons) {
    if (with_gpu) plan_on_gpu(lesson, settings, takes);
    plan_schedules(lesson, settings, takes);
  }
  build(takes, settings.jobs, job);

  // One process at a time: another would disturb the times, and wipe what a launch leaves behind.
  std::vector<std::string> failures;
  for (const Lesson& lesson : lessons) {
    std::map<fs::path, std::vector<trace::Trace>> files;
    std::string stage;
    try {
      for (std::size_t i = 0; i < takes.size(); ++i) {
        if (takes[i].lesson != &lesson) continue;
        stage = takes[i].run.stage;
        job.report(
            {"recording " + lesson.id, static_cast<double>(i) / static_cast<double>(takes.size())});
        const bool simulated = takes[i].run.settings.engine == runner::Engine::sim;
        files[simulated ? simulated_file(lesson) : recording_file(lesson)].push_back(
            perform(takes[i], {.stop = job.stop}));
      }
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      failures.push_back(fmt::format("{}, stage {}: {}", lesson.id, stage, error.what()));
      continue;
    }
    for (const auto& [own, traces] : files) {
      trace::save(folder.empty() ? own : folder / own.filename(), traces);
    }
  }
  return failures;
}

}  // namespace smemlab::workbook

#include "workbook/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "trace/stream.h"
#include "workbook/prebuild.h"
#include "workbook/recording.h"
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

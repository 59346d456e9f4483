#include "presentation/staging.h"

#include <algorithm>

#include "presentation/direction.h"
#include "presentation/heading.h"
#include "presentation/versions.h"
#include "replay/opened_block.h"
#include "scene/views.h"

namespace smemlab::presentation {
std::vector<SharedTrace> traces_of(std::span<const StagedRun> runs) {
  std::vector<SharedTrace> traces(runs.size());
  std::ranges::transform(runs, traces.begin(), &StagedRun::trace);
  return traces;
}

Staging::Staging(const runs::Runs& runs, const model::Settings& settings, const Job& job,
                 course::Edits edits)
    : runs_(runs),
      settings_(settings),
      machine_(runs.machine(settings.device)),
      job_(job),
      edits_(std::move(edits)) {}

std::string Staging::source(const Slide& slide, const std::filesystem::path& file) const {
  const auto edit = edits_for(slide).find(file);
  return edit == edits_for(slide).end() ? slide.lesson->source(file) : edit->second;
}

StagedRun Staging::run(const Slide& slide, const std::string& stage, RunChoice choice) {
  StagedRun staged{.stage = &slide.lesson->stage(stage)};
  staged.edited = edits_for(slide).contains(staged.stage->kernel);
  staged.title = stage_title(slide, stage, staged.edited);

  course::StageRun run = slide.run_of(stage, settings_);
  run.edits = edits_for(slide);
  const bool from_recording = choice.source == TraceSource::recording && !staged.edited;
  if (choice.source == TraceSource::simulator) run.settings.engine = model::Engine::sim;
  if (from_recording) run.settings.engine = choice.recorded_on;
  model::Request request = stage_request(*slide.lesson, run);
  request.second_looks.buffers = scene::view_named(slide.scene.view).traits.shows_buffers;
  // A recording has no buffers.
  if (from_recording && !(request.second_looks.buffers && machine_.compiles()))
    staged.trace = recordings_.find(request);
  if (staged.trace) return staged;

  if (from_recording) request.settings.engine = settings_.engine;
  if (staged.edited) request.may_rebuild_host = false;
  if (!made_.contains(request.key())) {
    try {
      runs::Result result = runs_.run(request, job_);
      model::Trace trace = staged.edited && result.past_limit() ? std::move(result).so_far()
                                                                : std::move(result).trace();
      if (const auto expected = slide.expected_run(settings_)) {
        compare_with_solution(trace, runs_.run(*expected, job_).trace(), job_);
      } else {
        add_inspection(trace, job_);
      }
      made_[request.key()].first = replay::prepare(std::move(trace));
    } catch (const model::CompileError& error) {
      if (staged.stage->compile_error.empty() && !staged.edited) throw;
      made_[request.key()].second = error.what();
    }
  }
  std::tie(staged.trace, staged.error) = made_[request.key()];
  return staged;
}

std::vector<StagedRun> Staging::runs_of(const Slide& slide) {
  const auto all_from = [&](RunChoice choice) {
    std::vector<StagedRun> runs;
    for (const std::string& stage : slide.stages()) runs.push_back(run(slide, stage, choice));
    return runs;
  };
  const RunChoice choice =
      choose_runs(slide, machine_, first_source(machine_, settings_.engine), recordings_);
  std::vector<StagedRun> runs = all_from(choice);
  if (choice.source == TraceSource::gpu && !hidden_by_gpu(slide, traces_of(runs)).empty())
    return all_from({TraceSource::simulator});
  return runs;
}

bool show(replay::Player& player, const Slide& slide, std::span<const StagedRun> runs) {
  Secrets secrets = secrets_of(slide);
  std::vector<SharedTrace> traces = traces_of(runs);
  // The player can hide only its second side.
  if (secrets.right_side && !traces[0]) traces.clear();
  player.show(traces);
  keep_secrets(player, secrets);
  return direct(player, slide);
}

}  // namespace smemlab::presentation

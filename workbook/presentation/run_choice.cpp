#include "presentation/run_choice.h"

#include <algorithm>

#include "presentation/direction.h"
#include "scene/views.h"
#include "support/error.h"

namespace smemlab::presentation {

TraceSource first_source(const runs::Machine& machine, model::Engine engine) {
  if (engine == model::Engine::gpu && !machine.has_gpu())
    throw Error(machine.compiles() ? machine.no_gpu : machine.no_toolkit);
  if (!machine.compiles()) return TraceSource::recording;
  return machine.has_gpu() && engine != model::Engine::sim ? TraceSource::gpu
                                                           : TraceSource::simulator;
}

RunChoice choose_runs(const Slide& slide, const runs::Machine& machine, TraceSource preferred,
                      const runs::RecordedRuns& recordings) {
  const RunChoice simulated = machine.compiles()
                                  ? RunChoice{TraceSource::simulator}
                                  : RunChoice{TraceSource::recording, model::Engine::sim};
  if (slide.scene.needs_simulator) return simulated;
  const bool shows_times = scene::view_named(slide.scene.view).traits.shows_times;
  if (preferred != TraceSource::recording && !shows_times) return {preferred};

  std::vector<SharedTrace> recorded;
  for (const std::string& stage : slide.stages())
    recorded.push_back(recordings.find(stage_request(*slide.lesson, slide.run_of(stage, {}))));
  if (recorded[0] == nullptr) {
    if (!machine.compiles()) return simulated;
    return {preferred};
  }
  return hidden_by_gpu(slide, recorded).empty() ? RunChoice{TraceSource::recording} : simulated;
}

std::string hidden_by_gpu(const Slide& slide, std::span<const SharedTrace> traces) {
  if (traces.empty() || !traces[0] || traces[0]->provenance.engine != "gpu" ||
      scene::view_named(slide.scene.view).traits.shows_times) {
    return {};
  }
  if (slide.lesson->stage(slide.scene.left).right_output == false && traces[0]->passed()) {
    return "The GPU happened to give the right output: the mistake is still there, but the symptom "
           "is hidden.";
  }
  replay::Player player;
  player.show({traces.begin(), traces.end()});
  return direct(player, slide) ? ""
                               : "On the GPU, the moment that this step describes did not come.";
}

}  // namespace smemlab::presentation

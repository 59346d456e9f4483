#pragma once

#include <memory>
#include <span>

#include "presentation/slide.h"
#include "runs/recorded_runs.h"

/// Which runs a slide shows.
namespace smemlab::presentation {

using SharedTrace = std::shared_ptr<const model::Trace>;

/// Where traces come from.
enum class TraceSource : std::uint8_t { gpu, simulator, recording };

/// The source for a user who has chosen only an engine. Throws an `Error` if that is the GPU, and
/// there is none.
TraceSource first_source(const runs::Machine& machine, model::Engine engine);

struct RunChoice {
  TraceSource source = TraceSource::simulator;
  /// Which recording stands for the runs: the GPU's, or the simulator's.
  model::Engine recorded_on = model::Engine::gpu;
};

/// The preferred source, unless the slide needs a schedule, times, or a symptom that the GPU's
/// recording lacks. Throws an `Error` for a damaged recording.
RunChoice choose_runs(const Slide& slide, const runs::Machine& machine, TraceSource preferred,
                      const runs::RecordedRuns& recordings);

/// Why a GPU's runs don't show what the slide says of them, as a sentence; empty if they do. There
/// is one trace, or null, for each of its stages.
std::string hidden_by_gpu(const Slide& slide, std::span<const SharedTrace> traces);

}  // namespace smemlab::presentation

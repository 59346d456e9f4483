#include "gui/state/engines.h"

#include <utility>

namespace smemlab::gui {
Engines::Engines(const runs::Runs& live_runs, const model::Settings& settings)
    : runs(live_runs),
      machine(live_runs.machine(settings.device)),
      preferred(presentation::first_source(machine, settings.engine)),
      source(preferred),
      options{settings} {}

RunOptions Engines::in_force() const {
  RunOptions result = options;
  result.settings.engine = source == TraceSource::gpu ? model::Engine::gpu : model::Engine::sim;
  return result;
}

}  // namespace smemlab::gui

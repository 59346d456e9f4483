#pragma once

#include <cstdint>
#include <string>

#include "gui/state/plan.h"
#include "presentation/run_choice.h"
#include "runs/runs.h"

namespace smemlab::gui {

using runs::Machine;

using presentation::TraceSource;

/// The choice of engine, and what there is to choose from.
struct Engines {
  /// Throws an `Error` if the settings insist on a GPU and there is none.
  Engines(const runs::Runs& live_runs, const model::Settings& settings);

  /// `options`, with the engine of `source`.
  [[nodiscard]] RunOptions in_force() const;

  /// The best source that runs code.
  [[nodiscard]] TraceSource live() const {
    return machine.has_gpu() ? TraceSource::gpu : TraceSource::simulator;
  }

  const runs::Runs& runs;
  Machine machine;
  TraceSource preferred;  ///< the user's choice, to which each new step returns
  TraceSource source;     ///< a step, an edit or a missing recording may ask for another
  RunOptions options;
};

}  // namespace smemlab::gui

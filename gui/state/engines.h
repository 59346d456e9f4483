#pragma once

#include <cstdint>
#include <string>

#include "gui/state/plan.h"

namespace smemlab::gui {

/// What can run here. Each text says what is missing, and is empty if nothing is.
struct Machine {
  std::string no_toolkit;
  std::string no_gpu;

  [[nodiscard]] bool compiles() const { return no_toolkit.empty(); }
  [[nodiscard]] bool has_gpu() const { return compiles() && no_gpu.empty(); }

  /// Says that `what`, such as "Editing", can't be done without a toolkit, and why there is none.
  [[nodiscard]] std::string needs_toolkit(const std::string& what) const {
    return what + " needs the CUDA toolkit: " + no_toolkit + ".";
  }

  /// Creates no CUDA context. Throws an `Error` if the settings insist on a GPU and there is none.
  static Machine examine(const runner::Settings& settings);
};

/// Where traces come from.
enum class TraceSource : std::uint8_t { gpu, simulator, recording };

/// The choice of engine, and what there is to choose from.
struct Engines {
  Engines(Machine found, const runner::Settings& settings);

  /// `options`, with the engine of `source`.
  [[nodiscard]] RunOptions in_force() const;

  /// The best source that runs code.
  [[nodiscard]] TraceSource live() const {
    return machine.has_gpu() ? TraceSource::gpu : TraceSource::simulator;
  }

  Machine machine;
  TraceSource preferred;  ///< the user's choice, to which each new step returns
  TraceSource source;     ///< a step, an edit or a missing recording may ask for another
  RunOptions options;
};

}  // namespace smemlab::gui

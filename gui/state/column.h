#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/state/run_cache.h"
#include "presentation/heading.h"

namespace smemlab::gui {

/// One of the window's two columns.
struct Column {
  Plan plan;
  std::shared_ptr<Run> run;  ///< of the plan as it stands; null until the first one starts
  SharedTrace trace;         ///< the last good one, which the player shows
  std::optional<Failure> failure;
  std::shared_ptr<Run> expected;  ///< of `Plan::expected`; may be null

  [[nodiscard]] bool working() const {
    return !run || !run->ended() || (expected && !expected->ended());
  }

  /// Whether a recording is shown while a slow first run is under way.
  [[nodiscard]] bool stands_in() const { return trace && trace == plan.recorded && working(); }

  /// The trace is of other code or other parameters.
  [[nodiscard]] bool old() const { return trace && !stands_in() && (!run || run->trace != trace); }

  /// How the run ended. It has no text while the picture is not yet that of the plan.
  [[nodiscard]] presentation::Outcome outcome() const;

  /// The files on disk that the trace or the compiler mentions, and that the plan lacks.
  [[nodiscard]] std::vector<std::string> headers_to_add() const;
};

}  // namespace smemlab::gui

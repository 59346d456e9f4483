#pragma once

#include "player/play.h"

namespace smemlab::player {

/// Holds what was received to the script's own outputs, and says so in the words of a lesson's
/// host.
model::Outcome judge_outputs(const model::Script& script, const Received& received,
                             double tolerance);

/// Gives the trace's fetched outputs the script's as the expected ones, for pictures.
void show_expected(const model::Script& script, const Received& received, double tolerance,
                   model::Trace& trace);

}  // namespace smemlab::player

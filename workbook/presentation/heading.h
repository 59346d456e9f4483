#pragma once

#include <string>

#include "grading/judge.h"
#include "presentation/slide.h"
#include "replay/side.h"

/// The words above a picture: whose run it is, how that ended, and which part of it is drawn.
namespace smemlab::presentation {

enum class Tone : std::uint8_t { neutral, good, doubtful, bad };

/// How a run ended, in a few words.
struct Outcome {
  std::string text;  ///< "112 wrong", "Right by luck"; empty if there is nothing to say yet
  Tone tone = Tone::neutral;
  std::string explanation;
};
Outcome outcome_of(const model::Trace& trace);
Outcome compile_failure();

/// "Passed." or "Not yet.", explained by the verdict's reason.
Outcome outcome_of(const grading::Verdict& verdict);

/// "Recorded on H100 80GB HBM3", "Simulator, random, seed 7"
std::string engine_of(const model::Trace& trace);

/// The engine, and the launch and the block if there are several and the view is of one.
std::string origin_of(const replay::Side& side, std::string_view view);

/// "The forum's scan (edited)", "Your kernel, n=40"
std::string stage_title(const Slide& slide, const std::string& stage, bool edited);

}  // namespace smemlab::presentation

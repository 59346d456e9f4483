#pragma once

#include <map>

#include "presentation/run_choice.h"
#include "replay/player.h"

namespace smemlab::presentation {

/// One side of a slide.
struct StagedRun {
  const course::Stage* stage = nullptr;
  std::string title;
  bool edited = false;
  SharedTrace trace;  ///< null if the stage does not compile
  std::string error;  ///< the compiler's
};

std::vector<SharedTrace> traces_of(std::span<const StagedRun> runs);

/// Makes the runs of a lesson's slides, each once, for a front end that can wait for them. All that
/// it is given must outlive it.
class Staging {
 public:
  /// The `edits` are compiled as device code alone.
  Staging(const runs::Runs& runs, const model::Settings& settings, const Job& job,
          course::Edits edits = {});

  /// Throws `NotDone` unless each run was done, or is of edited code that went past a limit.
  std::vector<StagedRun> runs_of(const Slide& slide);

  /// Otherwise it has only recordings.
  [[nodiscard]] bool can_run() const { return machine_.compiles(); }

  /// A stage's kernel or host program as it is run.
  [[nodiscard]] std::string source(const Slide& slide, const std::filesystem::path& file) const;

 private:
  StagedRun run(const Slide& slide, const std::string& stage, RunChoice choice);
  [[nodiscard]] const course::Edits& edits_for(const Slide& slide) const {
    return slide.judged_run ? slide.judged_run->edits : edits_;
  }

  const runs::Runs& runs_;
  model::Settings settings_;
  runs::Machine machine_;
  const Job& job_;
  course::Edits edits_;
  runs::RecordedRuns recordings_;
  std::map<std::string, std::pair<SharedTrace, std::string>> made_;  ///< by `Request::key`
};

/// Starts the player afresh with the slide's runs, where it directs, with its secrets kept. False
/// if a moment that the step describes was not found.
bool show(replay::Player& player, const Slide& slide, std::span<const StagedRun> runs);

}  // namespace smemlab::presentation

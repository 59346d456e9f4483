#pragma once

#include <map>
#include <string>

#include "course/stage_run.h"
#include "pages/album.h"
#include "runs/recorded_runs.h"

namespace smemlab::web {

/// The scene of a lesson's step; after the last step, that of its rule; then that of its exercise.
/// Throws an `Error` if there is no such section.
course::SceneSpec scene_of_section(const course::Lesson& lesson, std::size_t index);

/// Runs a lesson's scenes, each stage once, and gives their cards as markup.
class Staging {
 public:
  /// The `edits` are compiled as device code alone.
  Staging(const runs::Runs& runs, const course::Lesson& lesson, const model::Settings& settings,
          const Job& job, course::Edits edits = {});

  /// With `secret`, there is a second film that gives neither cause nor hidden side away.
  std::string stages_of(const course::SceneSpec& scene, Album& album, bool secret = false);

  /// One run, where its gravest finding shows best.
  std::string stages_of(const course::StageRun& run, const std::string& title,
                        std::string_view view, Album& album);

 private:
  struct Run {
    std::shared_ptr<const model::Trace> trace;  ///< null if the stage does not compile
    std::string error;
  };

  const Run& run(const course::StageRun& stage_run, bool wants_times = false);
  std::vector<const Run*> runs_for(const course::SceneSpec& scene, const model::Settings& settings);
  [[nodiscard]] std::string sources(const course::Stage& stage,
                                    const course::SceneSpec& scene) const;

  const runs::Runs& runs_;
  const course::Lesson& lesson_;
  model::Settings settings_;
  const Job& job_;
  course::Edits edits_;
  runs::RecordedRuns recordings_;
  std::map<std::pair<std::string, bool>, Run> done_;
};

}  // namespace smemlab::web

#pragma once

#include <optional>
#include <string>

#include "grading/judge.h"
#include "gui/state/lesson_visit.h"

namespace smemlab::gui {

/// Checks, hints and the solution of the exercise of a lesson that has one.
class ExerciseAttempt {
 public:
  ExerciseAttempt(LessonVisit& visit, Workers& workers);

  [[nodiscard]] const course::Exercise& exercise() const { return *visit_.lesson().exercise; }

  void check(const runs::Runs& runs, const model::Settings& settings);
  void cancel() { check_ = {}; }
  [[nodiscard]] std::optional<Progress> progress() const;

  /// Of the answer as it stands, or null.
  [[nodiscard]] const grading::Verdict* verdict() const;

  /// Draws the test and the schedule under which the answer failed. `update` does so by itself,
  /// until the user chooses another engine or schedule.
  void show_failed_run();

  /// Whether the verdict speaks of a run that is not the one on show.
  [[nodiscard]] bool speaks_of_another_run(const Engines& engines) const;

  void show_hint();

  /// After a pass, or when the hints have run out.
  [[nodiscard]] bool solution_available() const;
  void show_solution();

  /// Goes back to the faulty kernel, with no hints shown.
  void reset();

  /// Collects a check that has ended. Throws an `Error` if it could not be done.
  void update();

 private:
  LessonVisit& visit_;
  Workers& workers_;
  SharedDocument answer_;
  Task<grading::Verdict> check_;
  std::string checked_text_;
  std::optional<grading::Verdict> verdict_;
};

}  // namespace smemlab::gui

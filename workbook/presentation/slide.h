#pragma once

#include <optional>
#include <string>

#include "course/stage_run.h"
#include "course/store.h"
#include "grading/judge.h"

/// What a lesson, an exercise's result or a program's report shows. It is decided here, once: the
/// window, the pages and `export` only paint it (docs/contributing/architecture.md).
namespace smemlab::presentation {

/// Choices from the command line, which go before those of every step.
struct Overrides {
  course::Values values;
  std::optional<model::Schedule> schedule;
  std::optional<std::uint64_t> seed;
};

/// What the reader sees at a time. A lesson's slides are its steps, then its rule, then its
/// exercise if it has one. The lesson must outlive them.
struct Slide {
  enum class Kind : std::uint8_t { step, rule, exercise };

  const course::Lesson* lesson = nullptr;
  Kind kind = Kind::step;
  std::string title;
  const course::Step* step = nullptr;  ///< null for the other kinds
  course::SceneSpec scene;
  /// The question is answered, the other side is asked for, or the solution is on show.
  bool revealed = false;
  /// The run that a verdict on the exercise speaks of, in place of the scene's own.
  std::optional<course::StageRun> judged_run;

  [[nodiscard]] const course::Question* question() const {
    return step != nullptr && step->question ? &*step->question : nullptr;
  }
  /// The ids of the stages that it shows, from left to right.
  [[nodiscard]] std::vector<std::string> stages() const;
  /// Whether each of them fixes a parameter, so that changing it would do nothing.
  [[nodiscard]] bool pins(const std::string& parameter) const;
  /// What is run for one of them, with the scene's schedule in place of that of `settings`.
  [[nodiscard]] course::StageRun run_of(const std::string& stage, model::Settings settings) const;
  /// The solution's run that has the outputs which the judged one should have, if the slide shows
  /// them.
  [[nodiscard]] std::optional<model::Request> expected_run(const model::Settings& settings) const;
};

std::size_t slide_count(const course::Lesson& lesson);
inline std::size_t rule_slide(const course::Lesson& lesson) { return lesson.steps.size(); }
std::string slide_title(const course::Lesson& lesson, std::size_t index);

/// From 0. Throws an `Error` if there is no such slide.
Slide slide_of(const course::Lesson& lesson, std::size_t index, const Overrides& overrides = {},
               bool revealed = false);

/// The exercise, with the verdict's `failed_run`.
Slide judged_slide(const course::Lesson& lesson, const grading::Verdict& verdict);

/// What would give an answer away, and so stays out of sight for now.
struct Secrets {
  bool right_side = false;
  bool outcome = false;   ///< how the runs ended, and their findings
  bool cause = false;     ///< sources are shown only when they are asked for
  bool remedies = false;  ///< of the findings

  /// Whether the step waits for an answer, or for the other side to be asked for.
  [[nodiscard]] bool pending() const { return right_side || outcome; }
};
Secrets secrets_of(const Slide& slide);

/// The answer that a presenter's reveal chooses.
std::size_t right_answer(const course::Question& question);

/// How far a student has come in a lesson.
struct Standing {
  bool done = false;
  std::string text;  ///< "done", "exercise to do", "step 2 of 7"; empty at its start
};
Standing standing_in(const course::Lesson& lesson, const course::LessonProgress& progress);

/// Notes that the student has come to a slide.
void note_visit(const course::Lesson& lesson, std::size_t index, course::LessonProgress& progress);

}  // namespace smemlab::presentation

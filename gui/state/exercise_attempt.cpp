#include "gui/state/exercise_attempt.h"

namespace smemlab::gui {

ExerciseAttempt::ExerciseAttempt(LessonVisit& visit, Workers& workers)
    : visit_(visit), workers_(workers), answer_(visit.document(exercise().faulty.kernel)) {}

void ExerciseAttempt::check(const runs::Runs& runs, const model::Settings& settings) {
  verdict_.reset();
  checked_text_ = answer_->text();
  check_ = workers_.start<grading::Verdict>(
      [&runs, lesson = visit_.shared_lesson(), text = checked_text_, settings](const Job& job) {
        job.report({"checking your answer"});
        return grading::judge(runs, *lesson, text, settings, job);
      });
}

std::optional<Progress> ExerciseAttempt::progress() const {
  return check_.active() ? std::optional(check_.progress()) : std::nullopt;
}

const grading::Verdict* ExerciseAttempt::verdict() const {
  return verdict_ && checked_text_ == answer_->text() ? &*verdict_ : nullptr;
}

void ExerciseAttempt::show_failed_run() {
  if (verdict() == nullptr || !verdict()->failed_run) return;
  visit_.show_judged(presentation::judged_slide(visit_.lesson(), *verdict()));
}

bool ExerciseAttempt::speaks_of_another_run(const Engines& engines) const {
  if (verdict() == nullptr || !verdict()->failed_run) return false;
  const model::Settings& judged = verdict()->failed_run->settings;
  const model::Settings& shown = engines.options.settings;
  return !visit_.slide().judged_run || engines.source != TraceSource::simulator ||
         engines.options.optimised || shown.schedule != judged.schedule ||
         shown.seed != judged.seed;
}

void ExerciseAttempt::show_hint() {
  const std::size_t shown = std::min(visit_.progress().hints_shown + 1, exercise().hints.size());
  visit_.record([&](course::LessonProgress& progress) { progress.hints_shown = shown; });
}

bool ExerciseAttempt::solution_available() const {
  const course::LessonProgress& progress = visit_.progress();
  return exercise().has_solution &&
         (progress.exercise_passed || progress.hints_shown >= exercise().hints.size());
}

void ExerciseAttempt::show_solution() {
  if (!solution_available()) return;
  visit_.record([](course::LessonProgress& progress) { progress.solution_shown = true; });
  visit_.go_to(visit_.index());
}

void ExerciseAttempt::reset() {
  cancel();
  verdict_.reset();
  answer_->reset();
  visit_.record([](course::LessonProgress& progress) {
    progress.hints_shown = 0;
    progress.solution_shown = progress.exercise_passed = false;
  });
  visit_.go_to(visit_.index());
}

void ExerciseAttempt::update() {
  const bool has_news = check_.ready();
  if (has_news) verdict_ = check_.take();
  if (has_news && verdict_->passed) {
    visit_.record([](course::LessonProgress& progress) { progress.exercise_passed = true; });
    answer_->keep_copy(checked_text_);
  }
  const Slide& slide = visit_.slide();
  if (!visit_.at_exercise() || slide.revealed) return;
  if (has_news && slide.judged_run) visit_.go_to(visit_.index());
  if (!slide.judged_run) show_failed_run();
}

}  // namespace smemlab::gui

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "course/store.h"
#include "gui/state/comparison.h"
#include "gui/state/focus.h"
#include "gui/state/target.h"
#include "presentation/code.h"
#include "presentation/run_choice.h"

namespace smemlab::gui {

using presentation::Slide;

/// The parts of the session that an open lesson reads and changes.
struct VisitContext {
  Comparison& comparison;
  Notices& notices;
  Focus& focus;
  course::ProgressStore& progress;
  const course::EditStore& drafts;
  bool presenting = false;  ///< starts with no progress, and leaves none behind
};

/// Another source, on which the symptom shows that the user's choice of the GPU has hidden.
struct Offer {
  std::string reason;
  bool simulator = false;
  bool recording = false;
};

/// One open lesson: keeps the window's runs and player at the slide that the user has come to.
class LessonVisit {
 public:
  /// Shows nothing until `go_to`.
  LessonVisit(std::shared_ptr<const course::Lesson> lesson, VisitContext context,
              Overrides overrides);

  [[nodiscard]] const course::Lesson& lesson() const { return *lesson_; }
  [[nodiscard]] const course::LessonProgress& progress() const { return progress_; }

  /// With the user's changes to its parameters and stages.
  [[nodiscard]] const Slide& slide() const { return slide_; }
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] bool at_exercise() const { return slide_.kind == Slide::Kind::exercise; }
  [[nodiscard]] presentation::Secrets secrets() const { return secrets_of(slide_); }

  /// Of the files as the user has them.
  [[nodiscard]] presentation::Code code() const;

  void go_to(std::size_t index);

  /// Shows another slide in this one's place.
  void show(Slide slide);
  /// The same for a verdict's slide, in its view.
  void show_judged(Slide slide);

  void set_value(const std::string& parameter, std::int64_t value, double pause = 0);
  void choose_stage(std::size_t column, const std::string& stage);

  /// The answer chosen to this step's question.
  [[nodiscard]] std::optional<std::size_t> answer() const { return answer_; }
  void choose_answer(std::size_t answer);
  void reveal();

  /// Call when runs have ended. Turns to the simulator if the GPU hid what a new slide is about.
  void take_in_runs();

  /// Why the simulator has taken the GPU's place; empty if it has not.
  [[nodiscard]] const std::string& fallback_reason() const { return fallback_reason_; }

  [[nodiscard]] const std::optional<Offer>& offer() const { return offer_; }
  void accept_offer(TraceSource source);

  /// Forgets the progress, but not the edits.
  void start_again();

  [[nodiscard]] const Overrides& overrides() const { return overrides_; }

  /// One of the lesson's files, as the user has it.
  SharedDocument document(const std::filesystem::path& file);

  /// Changes the stored progress.
  void record(const std::function<void(course::LessonProgress&)>& change);

  [[nodiscard]] const std::shared_ptr<const course::Lesson>& shared_lesson() const {
    return lesson_;
  }

 private:
  [[nodiscard]] presentation::RunChoice choice_for(const Slide& slide) const;
  std::vector<Plan> plans_for(const Slide& slide);
  void anticipate_next_slide();

  std::shared_ptr<const course::Lesson> lesson_;
  VisitContext context_;
  runs::RecordedRuns recordings_;
  std::map<std::filesystem::path, SharedDocument> documents_;
  course::LessonProgress progress_;
  Overrides overrides_;
  Slide slide_;
  std::size_t index_ = 0;
  std::optional<std::size_t> answer_;

  bool awaits_first_runs_ = false;
  std::string fallback_reason_;
  std::optional<Offer> offer_;
};

}  // namespace smemlab::gui

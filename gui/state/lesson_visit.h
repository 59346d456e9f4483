#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/state/bench.h"
#include "gui/state/focus.h"
#include "gui/state/target.h"
#include "workbook/store.h"

namespace smemlab::gui {

/// What a visit works with.
struct Workshop {
  Bench& bench;
  Notices& notices;
  Focus& focus;
  workbook::ProgressStore& progress;
  const workbook::EditStore& drafts;
};

/// Another source, on which the symptom shows that live hardware has just hidden.
struct Offer {
  std::string reason;
  bool simulator = false;
  bool recording = false;
};

/// One open lesson. Its pages are its steps, then a summary, then its exercise if it has one.
class LessonVisit {
 public:
  /// Shows nothing until `go_to`.
  LessonVisit(std::shared_ptr<const workbook::Lesson> lesson, Workshop workshop,
              Overrides overrides);

  [[nodiscard]] const workbook::Lesson& lesson() const { return *lesson_; }
  [[nodiscard]] const workbook::LessonProgress& progress() const { return progress_; }
  [[nodiscard]] const workbook::Scene& scene() const { return scene_; }

  [[nodiscard]] std::size_t page() const { return page_; }
  [[nodiscard]] std::size_t summary_page() const { return lesson_->steps.size(); }
  [[nodiscard]] std::size_t pages() const { return summary_page() + (lesson_->exercise ? 2 : 1); }
  [[nodiscard]] std::string page_title(std::size_t page) const;
  [[nodiscard]] bool at_exercise() const { return page_ > summary_page(); }

  /// Null on the summary and the exercise.
  [[nodiscard]] const workbook::Step* step() const;

  /// Sets the page's scene.
  void go_to(std::size_t page);

  void set_value(const std::string& parameter, std::int64_t value, double pause = 0);
  void choose_stage(std::size_t column, const std::string& stage);

  /// The answer chosen to this step's question.
  [[nodiscard]] std::optional<std::size_t> answer() const { return answer_; }
  void choose_answer(std::size_t answer);

  /// Whether the step still keeps its answer or its right side secret.
  [[nodiscard]] bool has_secret() const;
  void reveal();

  /// A presenter's questions start unanswered, and leave no progress behind.
  void set_presenting(bool presenting);

  [[nodiscard]] std::optional<Offer> offer() const;
  void accept_offer(TraceSource source);

  /// Forgets the progress, but not the edits.
  void start_again();

  [[nodiscard]] const Overrides& overrides() const { return overrides_; }

  /// Shows another scene on this page. `forced` wins even over what its stages pin.
  void show(workbook::Scene scene, const workbook::Values& forced = {});

  /// One of the lesson's files, as the user has it.
  SharedDocument document(const std::filesystem::path& file);

  /// Changes the stored progress.
  void record(const std::function<void(workbook::LessonProgress&)>& change);

  [[nodiscard]] const std::shared_ptr<const workbook::Lesson>& shared_lesson() const {
    return lesson_;
  }

 private:
  [[nodiscard]] workbook::Scene scene_of(std::size_t page) const;
  [[nodiscard]] TraceSource source_for(const workbook::Scene& scene) const;
  [[nodiscard]] runner::Settings recording_for(const workbook::Scene& scene) const;
  std::vector<Plan> plans_for(const workbook::Scene& scene, const workbook::Values& forced = {});
  bool direct(replay::Player& player) const;
  void anticipate_next_page();
  void show_right_side();

  std::shared_ptr<const workbook::Lesson> lesson_;
  Workshop shop_;
  std::shared_ptr<const std::vector<trace::Trace>> recording_;
  std::map<std::filesystem::path, SharedDocument> documents_;
  workbook::LessonProgress progress_;
  Overrides overrides_;
  workbook::Scene scene_;
  std::size_t page_ = 0;
  std::optional<std::size_t> answer_;
  bool presenting_ = false;
};

}  // namespace smemlab::gui

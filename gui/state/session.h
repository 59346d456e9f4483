#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gui/state/course.h"
#include "gui/state/exercise_attempt.h"
#include "gui/state/experiments.h"
#include "gui/state/inquiries.h"
#include "gui/state/target.h"
#include "presentation/route.h"

namespace smemlab::gui {

/// Everything that the window shows, with no window: what is open, and the work under way on it.
/// Whatever opens something throws an `Error` if it can't, and leaves what was open as it was.
class Session {
 public:
  struct Setup {
    const runs::Runs& runs;  ///< must outlive the session
    model::Settings settings;
    std::vector<std::filesystem::path> packs;
    bool recording = false;              ///< prefer lessons' recordings
    std::filesystem::path data;          ///< for progress and edits
    std::function<void()> wake = [] {};  ///< called from any thread when there is news
    bool for_one_picture = false;  ///< nothing runs before `settle`, and nothing ahead of need
  };

  /// How often files are looked at for saves from outside, in seconds.
  static constexpr double watch_interval = 0.4;

  explicit Session(Setup setup);
  ~Session();

  /// With no names, shows the home screen, from which "Continue" leads to `last_lesson` if it still
  /// exists, or else to the first one.
  void open(const Target& target, const std::string& last_lesson = {});

  /// At a slide, or else at the one where the user left it.
  void open_lesson(const std::string& id, Overrides overrides = {},
                   std::optional<std::size_t> slide = {});

  /// The same, but leaves a way back to the program or the trace that is open.
  void look_up_lesson(const std::string& id);
  [[nodiscard]] const std::optional<Target>& way_back() const { return way_back_; }
  /// Writes a small working program to a new file among the user's data, and opens it.
  void new_program();
  /// Opens the program again, on the same screen, with its target as `change` leaves it.
  void change_program(const std::function<void(Target&)>& change);
  /// Keeps the program's first file as it stands, to show beside what becomes of it.
  void keep_version();

  /// Where two versions first differ; empty unless they are on show.
  [[nodiscard]] const std::string& difference() const { return difference_; }
  void show_difference();

  /// What stands beside a lesson's step, or a program's picture.
  [[nodiscard]] const presentation::Code& code();
  /// What its lit lines are, where that is not plain.
  [[nodiscard]] const std::string& code_caption() const { return code_caption_; }

  /// The screen that shows what is open, apart from Explore.
  [[nodiscard]] ScreenKind own_screen() const;

  /// The runs of the open trace file; two of them are shown.
  [[nodiscard]] const std::vector<SharedTrace>& file_runs() const { return file_runs_; }
  void choose_file_run(std::size_t column, std::size_t run);

  /// What was opened, if it is no lesson.
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] std::string title() const;

  [[nodiscard]] bool presenting() const { return presenting_ && visit; }
  /// A presenter has neither the user's progress nor their edits, and changes neither.
  void set_presenting(bool presenting);

  // A clicker's two buttons. A presenter's first press reveals what the step keeps secret.
  void go_on();
  void go_back() { turn(replay::Direction::back); }

  /// Goes to the next slide, or the one before, whatever this one keeps secret.
  void turn(replay::Direction direction);
  /// Where that would lead.
  [[nodiscard]] std::optional<presentation::Place> beside(replay::Direction direction) const;
  [[nodiscard]] const presentation::Route& route() const { return route_; }

  /// Overwrites the user's own files with their edits.
  void save();

  /// Reads the disk.
  course::LessonProgress progress_in(const std::string& lesson);

  /// Call often, with a time in seconds that never goes back. True if there is something new.
  bool update(double now);

  /// When `update` next has something to do by the clock.
  [[nodiscard]] double deadline() const;

  /// Calls `update` until no work is under way, on a clock of its own: for use without a window.
  void settle(const Job& job = {});

  /// Of the work that the user is waiting for, if there is any.
  [[nodiscard]] std::optional<Progress> progress() const;
  void cancel();

 private:
  Workers workers_;
  course::ProgressStore progress_;
  course::EditStore drafts_;
  course::EditStore presenter_drafts_;  ///< empty when a window opens
  std::filesystem::path programs_;

 public:
  Notices notices;
  Focus focus;
  Course course;
  Comparison comparison;
  Experiments experiments;
  Inquiries inquiries;
  std::optional<LessonVisit> visit;
  std::optional<ExerciseAttempt> attempt;

 private:
  void close();
  void open_playlist(const Target& target);
  void open_program(const Target& target);
  void open_trace(const std::filesystem::path& file);
  void show_file_runs(std::vector<SharedTrace> runs);
  void add_headers();
  void open_wanted_block();
  void take_in_program();
  bool show_wanted_sources();
  bool watch_files();
  void reopen_lesson();
  void reload_lesson();
  void tell_mistakes();

  Target target_;
  std::optional<Target> way_back_;
  presentation::Route route_;
  bool seeks_first_error_ = false;
  bool chooses_view_ = false;
  bool awaits_sources_ = false;  ///< the block for `Player::wanted_sources` has been asked for
  std::string difference_;
  presentation::Code code_;
  std::string code_caption_;
  std::pair<std::vector<std::weak_ptr<const model::Trace>>, std::vector<model::Location>>
      code_is_of_;
  std::filesystem::path loading_file_;
  Task<std::vector<SharedTrace>> loading_;
  std::vector<SharedTrace> file_runs_;
  std::vector<std::string> mistakes_told_;
  bool presenting_ = false;
  double now_ = 0;
  double next_watch_ = 0;
};

}  // namespace smemlab::gui

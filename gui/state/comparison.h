#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gui/state/column.h"
#include "gui/state/engines.h"
#include "gui/state/notices.h"
#include "gui/state/playback.h"
#include "gui/state/run_cache.h"

namespace smemlab::gui {

/// Keeps up to two plans run, and their traces in the player. Times are in seconds.
class Comparison {
 public:
  static constexpr double typing_pause = 0.35;
  static constexpr double slider_pause = 0.12;
  static constexpr double stand_in_delay = 0.5;

  Comparison(Workers& workers, Notices& notices, Engines choice);

  /// Stops and forgets everything, so as to start on something else.
  void clear();

  /// Runs these plans after `pause`. A column whose plan keeps its name keeps its picture until
  /// the new one is there.
  void show(std::vector<Plan> plans, double pause = 0);

  /// Runs what is not yet run as it stands, as after a change to `engines`.
  void run(double pause = 0);

  /// Runs everything afresh on the preferred engine: the way for edited code to reach a GPU.
  void run_by_key();
  /// Has the next run keep a block that a column's trace lacks. A lesson runs at once; a program,
  /// which may write files, waits for the user.
  void run_for_block(std::size_t column, const model::Moment& moment);
  /// The player goes there when it next gets traces.
  void go_to_when_fed(std::size_t column, const model::Moment& moment);
  void cancel();

  /// Runs these next, so that they are there when they are shown.
  void anticipate(std::vector<model::Request> requests);

  /// Why a source can't be chosen; empty if it can.
  [[nodiscard]] std::string obstacle(TraceSource source) const;
  void prefer(TraceSource source);

  /// A document was typed in. After a pause it is kept and run, and the player keeps its place.
  void note_edit(double pause = typing_pause);
  void keep_edits();

  /// Takes in files that were saved outside. True if there is something new to show.
  bool reload_documents();

  /// Lets a column's plan show, and follow, one more file.
  void add_document(std::size_t column, SharedDocument document);

  /// Puts a copy of a run's trace, with more in it, in that trace's place, if it is still shown.
  void replace_trace(const SharedTrace& old, const SharedTrace& copy);

  /// Call often, with a time that never goes back. True if there is something new to show.
  bool update(double now);

  /// Whether runs have ended, and their columns taken them in, since the last call.
  bool take_adoption() { return std::exchange(has_adopted_, false); }

  /// When `update` next has something to do by the clock.
  [[nodiscard]] std::optional<double> deadline() const;

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] std::size_t columns_shown() const;

  /// One, or null, for each column.
  [[nodiscard]] std::vector<SharedTrace> traces() const;

  /// Of all columns, each once.
  [[nodiscard]] std::vector<SharedDocument> documents() const;
  [[nodiscard]] bool working() const { return start_at_ || adoption_due_; }

  Engines engines;
  Playback playback;

  /// Runs start only in `update`, none is anticipated, and one that is not done is a failure.
  bool for_one_picture = false;

 private:
  void start_runs();
  void settle_source();
  [[nodiscard]] std::shared_ptr<Run> start_run(const Plan& plan);
  [[nodiscard]] bool start_comparing();
  void adopt_runs();
  void show_stand_ins();
  void feed_player();

  Notices& notices_;
  RunCache runs_;
  std::vector<Column> columns_;
  std::vector<model::Request> anticipated_;
  std::vector<std::shared_ptr<Run>> ahead_;
  double now_ = 0;
  std::optional<double> start_at_;
  std::optional<double> stand_in_at_;
  /// A column, and a block of its program that waits for `run_by_key`.
  std::optional<std::pair<std::size_t, model::Moment>> block_to_show_;
  bool adoption_due_ = false;
  bool has_adopted_ = false;
};

}  // namespace smemlab::gui

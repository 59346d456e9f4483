#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/state/bench.h"

namespace smemlab::gui {

/// Slow work on what the bench shows, done on request: a search for a failing schedule, and timing.
class Experiments {
 public:
  Experiments(Workers& workers, Bench& bench, Notices& notices)
      : workers_(workers), bench_(bench), notices_(notices) {}

  /// Searches the schedules for a column's race, and runs the one that makes it go wrong.
  void search_schedules(std::size_t column);

  /// Times the plain builds of the columns on the GPU, one after the other.
  void time_columns();

  /// Runs again on the GPU, sampling the variables of this thread's warp.
  void watch_thread(std::uint32_t thread);

  void cancel();

  /// Collects what has ended.
  void update();

  /// Of the work under way, if there is any.
  [[nodiscard]] std::optional<Progress> progress() const;

 private:
  struct Timed {
    SharedTrace untimed;
    SharedTrace timed;
  };

  void apply(const runner::ScheduleSearch& search);

  Workers& workers_;
  Bench& bench_;
  Notices& notices_;
  Task<runner::ScheduleSearch> search_;
  std::size_t searched_column_ = 0;
  std::shared_ptr<Run> searched_run_;
  Task<std::vector<Timed>> timing_;
};

}  // namespace smemlab::gui

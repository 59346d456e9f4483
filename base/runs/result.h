#pragma once

#include <utility>

#include "model/trace.h"

namespace smemlab::runs {

/// What a run gave. One that was not done has no trace to judge, store or draw conclusions from:
/// asking for it throws `NotDone`, which every command turns into exit status 2.
class Result {
 public:
  explicit Result(model::Trace trace) : trace_(std::move(trace)) {}

  /// The program came to its end, right or wrong, and all of it was checked.
  [[nodiscard]] bool done() const { return !trace_.has(model::Problem::Kind::not_done); }

  /// It is not done only because the program ran too long, or printed or declared too much.
  [[nodiscard]] bool past_limit() const;

  /// Throws `NotDone`, with the cause, unless `done`.
  [[nodiscard]] const model::Trace& trace() const&;
  [[nodiscard]] model::Trace trace() &&;

  /// What was found until the run ended, done or not: for showing beside the cause.
  [[nodiscard]] const model::Trace& so_far() const& { return trace_; }
  [[nodiscard]] model::Trace so_far() && { return std::move(trace_); }

 private:
  void insist_on_done() const;

  model::Trace trace_;
};

}  // namespace smemlab::runs

#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/trace.h"
#include "runtime/protocol.h"
#include "support/job.h"

namespace smemlab::runner {

/// A problem on the host, whose line has not been looked up yet.
struct HostProblem {
  model::Problem::Kind kind = model::Problem::Kind::note;
  std::string message;
  runtime::Frames frames{};
  bool past_limit = false;

  bool operator==(const HostProblem&) const = default;
};

/// What a program's runtime has said beside the trace.
class Notices {
 public:
  void feed(std::string_view bytes);

  /// In the order in which they came, the program's end last.
  [[nodiscard]] std::vector<HostProblem> problems() const;

  /// When the program's time began to count. While its engine starts, that lies ahead.
  std::chrono::steady_clock::time_point clock_start = std::chrono::steady_clock::now();
  std::chrono::duration<double> extension{};  ///< of its time limit, for the time that checks took
  std::optional<std::string> start_failure;
  std::optional<Progress> progress;  ///< the latest
  std::optional<runtime::Frames> interruption;
  std::optional<HostProblem> ending;  ///< a crash, or what the runtime could not do
  std::vector<model::Timing> timings;

 private:
  void take(const runtime::Notice& notice);
  void note(const std::string& message, const runtime::Frames& frames);

  std::string pending_;
  std::vector<HostProblem> notes_;
};

}  // namespace smemlab::runner

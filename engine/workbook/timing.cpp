#include "workbook/timing.h"

#include <fmt/format.h>

namespace smemlab::workbook {

std::vector<runner::Request> timing_requests(const Lesson& lesson, StageRun run) {
  std::vector<runner::Request> requests;
  if (const auto& sweep = lesson.timing) {
    for (const std::int64_t value : sweep->values) {
      run.overrides[sweep->parameter] = value;
      auto& arguments = requests.emplace_back(stage_request(lesson, run)).arguments;
      arguments.insert(arguments.end(), sweep->arguments.begin(), sweep->arguments.end());
    }
  } else {
    requests.push_back(stage_request(lesson, run));
  }
  for (runner::Request& request : requests) {
    request.mode = runner::Mode::timed;
    request.settings.engine = runner::Engine::gpu;
  }
  return requests;
}

std::vector<trace::Timing> time_stage(const Lesson& lesson, const StageRun& run, const Job& job) {
  const std::vector<runner::Request> requests = timing_requests(lesson, run);
  std::vector<trace::Timing> timings;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    job.report({"timing " + run.stage, static_cast<double>(i) / requests.size()});
    trace::Trace timed = run_request(lesson, requests[i], {.stop = job.stop});
    if (timed.timings.empty()) {
      throw Error(fmt::format(
          "cannot time {}: {}", run.stage,
          timed.problems.empty() ? "it launched no kernel" : timed.problems.front().message));
    }
    for (trace::Timing& timing : timed.timings) {
      if (lesson.timing) timing.parameters = {{lesson.timing->parameter, lesson.timing->values[i]}};
      timings.push_back(std::move(timing));
    }
  }
  return timings;
}

}  // namespace smemlab::workbook

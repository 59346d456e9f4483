#include "runs/runs.h"

#include <functional>

#include "support/error.h"

namespace smemlab::runs {

Result Runs::run(const model::Request& request, const Job& job) const {
  try {
    Result result(make_trace(request, job));
    if (!job.stop.stop_requested()) return result;
  } catch (const NotDone&) {
    throw;
  } catch (const model::CompileError&) {
    if (!job.stop.stop_requested()) throw;
  } catch (const std::runtime_error& error) {
    throw NotDone(error.what());
  }
  throw Cancelled();
}

void Runs::add_profiles(model::Request request, model::Trace& trace, const Job& job) const {
  request.mode = model::Mode::profiled;
  request.expectations = {};
  request.second_looks.line_code = true;
  request.settings.most_ops = model::Settings().most_ops;
  const Result result = run(request, job);
  const model::Trace& profiled =
      result.so_far().profiles.empty() ? result.trace() : result.so_far();
  trace.profiles = profiled.profiles;
  for (model::Profile& profile : trace.profiles) {
    profile.move_lines(profiled.program, trace.program);
    if (request.lesson && request.lesson->is_launch_given)
      std::erase_if(profile.steps, std::mem_fn(&model::NextStep::changes_launch));
  }
}

std::vector<model::Timing> Runs::time(std::span<const model::Request> requests,
                                      const Job& job) const {
  std::vector<model::Timing> timings;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    model::Request request = requests[i];
    request.mode = model::Mode::timed;
    request.settings.engine = model::Engine::gpu;
    const std::string subject = request.lesson ? request.lesson->stage : "the program";
    job.report(
        {"timing " + subject, static_cast<double>(i) / static_cast<double>(requests.size())});
    model::Trace timed = run(request, {.stop = job.stop}).trace();
    if (timed.timings.empty()) {
      throw Error("cannot time " + subject + ": " +
                  (timed.problems.empty() ? "it launched no kernel" : timed.problems[0].message));
    }
    for (model::Timing& timing : timed.timings) {
      timing.parameters = request.swept;
      timings.push_back(std::move(timing));
    }
  }
  return timings;
}

}  // namespace smemlab::runs

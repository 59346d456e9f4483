#include <deque>
#include <future>

#include "runner/child.h"
#include "runner/runner.h"
#include "runner/symptoms.h"
#include "support/parallel.h"

namespace smemlab::runner {
namespace fs = std::filesystem;
namespace {

constexpr const char* own_input = "/dev/stdin";
constexpr std::uint64_t random_seeds = 13;
constexpr std::uint64_t compared_bytes = std::uint64_t{8} << 20;

/// The first comes twice, to show what differs from run to run by chance.
std::vector<sim::Options> schedules(std::uint64_t seed) {
  using model::Schedule;
  std::vector<sim::Options> all{{Schedule::lockstep, seed},
                                {Schedule::lockstep, seed},
                                {Schedule::sequential, seed},
                                {Schedule::reversed, seed}};
  for (std::uint64_t step = 0; step < random_seeds; ++step) {
    all.push_back({Schedule::random, seed + step});
  }
  return all;
}

/// Opening the caller's input again starts a file from its beginning. A pipe is read only once.
model::Request repeatable(model::Request request) {
  std::error_code ignored;
  if (request.inherit_input && fs::is_regular_file(own_input, ignored)) {
    request.input_file = own_input;
  }
  request.inherit_input = false;
  return request;
}

/// Runs the candidates a few at a time, and hands out the runs in order.
class Trials {
 public:
  Trials(const model::Request& request, std::vector<sim::Options> candidates, const Job& job)
      : request_(repeatable(request)),
        program_(build(request, job)),
        candidates_(std::move(candidates)),
        forward_stop_(job.stop, [this] { stop_.request_stop(); }) {}
  ~Trials() { stop_.request_stop(); }

  [[nodiscard]] const std::vector<sim::Options>& all() const { return candidates_; }

  model::Trace next() {
    const unsigned jobs = thread_count(request_.settings.jobs);
    while (started_ < candidates_.size() && running_.size() < jobs) {
      running_.push_back(std::async(std::launch::async, &Trials::run, this, started_++));
    }
    model::Trace result = running_.front().get();
    running_.pop_front();
    return result;
  }

 private:
  [[nodiscard]] model::Trace run(std::size_t index) const {
    runtime::Setup setup = make_setup(program_, request_, model::Engine::sim);
    setup.simulator = candidates_[index];
    setup.simulator.architecture = request_.sources.architecture;
    setup.simulator.detail.detailed = false;
    setup.checked = false;
    setup.readback_bytes = compared_bytes;
    return run_child(program_, request_, std::move(setup), {stop_.get_token()});
  }

  model::Request request_;
  Program program_;
  std::vector<sim::Options> candidates_;
  std::size_t started_ = 0;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> forward_stop_;
  std::deque<std::future<model::Trace>> running_;
};

}  // namespace

bool ignores_unwritten_memory(const model::Request& request, const Job& job) {
  std::error_code ignored;
  if (request.inherit_input && fs::is_fifo(own_input, ignored)) return false;
  // As floats: zero, twice to show what differs by chance; not a number; huge; and hugely negative.
  std::vector<sim::Options> patterns;
  for (const std::uint8_t byte : {0x00, 0x00, 0xFF, 0x7E, 0xFE})
    patterns.push_back({.unwritten_byte = byte});
  Trials trials(request, patterns, job);
  job.report({"following unwritten values"});
  const model::Trace usual = trials.next();
  const model::Trace repeat = trials.next();
  if (!usual.passed()) return false;
  return std::ranges::all_of(std::span(patterns).subspan(2), [&](const sim::Options& /*pattern*/) {
    const model::Trace run = trials.next();
    return run.passed() && !describe_difference(run, usual, repeat);
  });
}

// A schedule is blamed only if another one gives another result. A program that fails in the same
// way under all of them fails for some other reason.
runs::ScheduleSearch search_schedules(const model::Request& request, const Job& job) {
  Trials trials(request, schedules(request.settings.seed), job);
  const auto started = std::chrono::steady_clock::now();
  job.report({"trying schedules", 0.0});
  const model::Trace usual = trials.next();
  std::error_code ignored;
  runs::ScheduleSearch search{
      .tried = 1, .lacked_input = request.inherit_input && fs::is_fifo(own_input, ignored)};
  if (usual.has(model::Problem::Kind::not_done)) return search;
  const model::Trace repeat = trials.next();
  const auto usual_failure = describe_failure(usual);

  for (const sim::Options& tried : std::span(trials.all()).subspan(2)) {
    runs::FailingSchedule candidate{tried.schedule, tried.seed};
    if (std::chrono::steady_clock::now() - started > request.settings.timeout) break;
    job.report({"trying schedules",
                static_cast<double>(search.tried + 1) / static_cast<double>(trials.all().size())});
    const model::Trace run = trials.next();
    ++search.tried;
    if (run.has(model::Problem::Kind::not_done)) continue;
    const auto failure = describe_failure(run);
    const auto difference = describe_difference(run, usual, repeat);
    if (usual_failure && (difference || !failure)) {
      search.found = {model::Schedule::lockstep, request.settings.seed, *usual_failure};
      break;
    }
    if (failure && !usual_failure) {
      candidate.symptom = *failure;
      search.found = candidate;
      break;
    }
    if (difference && !search.found) {
      candidate.symptom = *difference;
      search.found = candidate;
    }
  }
  return search;
}

}  // namespace smemlab::runner

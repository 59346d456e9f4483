#include <fmt/format.h>

#include <algorithm>

#include "runner/saved/differences.h"
#include "runner/saved/second_looks.h"
#include "support/parallel.h"
#include "support/text.h"

namespace smemlab::runner {
namespace {

using model::Schedule;

constexpr std::uint64_t random_seeds = 13;

struct Trial {
  Schedule schedule = Schedule::lockstep;
  std::uint64_t seed = 1;
  Effect effect;
};

/// All but `lockstep`, which each is compared with.
std::vector<Trial> other_schedules(std::uint64_t seed) {
  std::vector<Trial> all{{Schedule::sequential, seed}, {Schedule::reversed, seed}};
  for (std::uint64_t step = 0; step < random_seeds; ++step)
    all.push_back({Schedule::random, seed + step});
  return all;
}

/// The search of one launch.
class LaunchSearch {
 public:
  LaunchSearch(const SavedRun& run, const runtime::LaunchReport& report, bool passed)
      : run_(run), report_(report), passed_(passed) {}

  /// Throws an `Error` if no other schedule can be compared with the first.
  model::ScheduleSearch run(SavedRun::Clock::time_point deadline, const Job& job) const {
    const sim::Options& options = run_.setup().simulator;
    const auto start = SavedRun::Clock::now();
    const Trial usual{Schedule::lockstep, options.seed,
                      run_.run(report_, Schedule::lockstep, options.seed, deadline, job)};
    if (!usual.effect.done()) throw Error(usual.effect.failure->message);
    // Under another schedule, a launch may never end.
    const auto patience = std::chrono::seconds(2) + (100 * (SavedRun::Clock::now() - start));

    model::ScheduleSearch search{.tried = 1};
    const std::vector<Trial> others = other_schedules(options.seed);
    const std::size_t jobs = thread_count(options.threads);
    for (std::size_t first = 0; first < others.size() && SavedRun::Clock::now() < deadline;
         first += jobs) {
      const auto next = std::span(others).subspan(first, std::min(jobs, others.size() - first));
      std::vector<Trial> trials(next.begin(), next.end());
      job.report(
          {"trying schedules", static_cast<double>(first) / static_cast<double>(others.size())});
      in_parallel(trials.size(), jobs, "", {job.stop}, [&](std::size_t index, const Job& quiet) {
        Trial& trial = trials[index];
        trial.effect = run_.run(report_, trial.schedule, trial.seed,
                                std::min(deadline, SavedRun::Clock::now() + patience), quiet);
      });
      for (const Trial& trial : trials) {
        if (!trial.effect.done()) continue;
        ++search.tried;
        search.found = compare(usual, trial);
        if (search.found) return search;
      }
    }
    if (search.tried == 1) throw Error("the launch did not end in time under any other");
    if (usual.effect.failure && !report_.failed)
      throw Error("on the simulator, " + usual.effect.failure->message);
    return search;
  }

 private:
  [[nodiscard]] std::uint64_t distance_from_first_run(const Trial& trial) const {
    return differences(run_.program(), report_.after, trial.effect.memory).values;
  }

  [[nodiscard]] std::optional<model::FailingSchedule> compare(const Trial& usual,
                                                              const Trial& other) const {
    const model::Launch& launch = report_.saved.launch;
    const std::string where = fmt::format("in launch {} (`{}`)", with_commas(launch.index + 1),
                                          run_.program().kernels.at(launch.kernel).name);
    if (usual.effect.failure && other.effect.failure) return std::nullopt;
    for (const Trial* trial : {&usual, &other}) {
      if (const auto& failure = trial->effect.failure)
        return {
            {trial->schedule, trial->seed, fmt::format("fails {}: {}", where, failure->message)}};
    }
    const Differences found = differences(run_.program(), usual.effect.memory, other.effect.memory);
    if (found.values == 0 && usual.effect.printed == other.effect.printed) return std::nullopt;

    // Only the program can tell right from wrong, and it has seen only the first run's result.
    const bool other_is_nearer = distance_from_first_run(other) < distance_from_first_run(usual);
    const bool blames_usual = passed_ == other_is_nearer;
    const Trial& blamed = blames_usual ? usual : other;
    const Trial& spared = blames_usual ? other : usual;
    const std::string what = found.values == 0 ? "prints other lines"
                             : found.name.empty()
                                 ? fmt::format("computes {} of device memory differently",
                                               counted(found.values_there, "byte"))
                                 : fmt::format("computes {} of `{}` differently",
                                               counted(found.values_there, "value"), found.name);
    return {{blamed.schedule, blamed.seed,
             fmt::format("{} than under `{}`, {}", what, name(spared.schedule), where)}};
  }

  const SavedRun& run_;
  const runtime::LaunchReport& report_;
  bool passed_;
};

}  // namespace

std::optional<model::ScheduleSearch> search_schedules(const SavedRun& run, bool passed,
                                                      const Job& job) {
  const auto deadline = run.deadline();
  model::ScheduleSearch search;
  std::string obstacle;
  for (const runtime::LaunchReport& report : run.reports()) {
    if (!report.races) continue;
    try {
      if (!report.not_saved.empty()) throw Error(report.not_saved);
      if (SavedRun::Clock::now() > deadline) throw Error("the time limit ran out");
      const model::ScheduleSearch own = LaunchSearch(run, report, passed).run(deadline, job);
      search.tried =
          ++search.launches == 1 || own.found ? own.tried : std::min(search.tried, own.tried);
      search.found = own.found;
      if (search.found) break;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      if (obstacle.empty()) obstacle = error.what();
    }
  }
  if (search.launches == 0 && obstacle.empty()) return std::nullopt;
  if (search.launches == 0) search.skipped = obstacle;
  search.partial = search.launches != 0 && !obstacle.empty();
  return search;
}

}  // namespace smemlab::runner

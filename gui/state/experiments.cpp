#include "gui/state/experiments.h"

#include <fmt/format.h>

#include "replay/opened_block.h"
#include "support/text.h"

namespace smemlab::gui {

void Experiments::search_schedules(std::size_t column) {
  const Column& searched = bench_.columns().at(column);
  RunOptions options = bench_.engines.options;
  options.settings.engine = runner::Engine::sim;
  searched_column_ = column;
  searched_run_ = searched.run;
  search_ = workers_.start<runner::ScheduleSearch>(
      [request = searched.plan.recipe(options).request](const Job& job) {
        job.report({"searching the schedules"});
        return runner::search_schedules(request, job);
      });
}

void Experiments::time_columns() {
  if (bench_.engines.source != TraceSource::gpu || bench_.working()) {
    throw Error("Timing needs the GPU engine, with no other run under way.");
  }
  std::vector<std::pair<SharedTrace, Recipe>> runs;
  for (const Column& column : bench_.columns()) {
    if (column.failure) continue;
    runs.emplace_back(column.trace, column.plan.recipe(bench_.engines.in_force()));
  }
  timing_ = workers_.start<std::vector<Timed>>([runs](const Job& job) {
    job.report({"timing the plain builds"});
    std::vector<Timed> all;
    for (const auto& [untimed, recipe] : runs) {
      trace::Trace copy = *untimed;
      copy.timings = recipe.time(job);
      all.push_back({untimed, replay::prepare(std::move(copy))});
    }
    return all;
  });
}

void Experiments::watch_thread(std::uint32_t thread) {
  bench_.engines.options.watched_thread = thread;
  bench_.playback.hold_place();
  bench_.prefer(TraceSource::gpu);
}

void Experiments::cancel() {
  search_ = {};
  searched_run_.reset();
  timing_ = {};
}

void Experiments::update() {
  const auto& columns = bench_.columns();
  if (search_.active() &&
      (searched_column_ >= columns.size() || columns[searched_column_].run != searched_run_)) {
    search_ = {};  // Its answer would be about other code.
  }
  if (search_.ready()) notices_.attempt([&] { apply(search_.take()); });
  if (timing_.ready() && !bench_.working()) {
    notices_.attempt([&] {
      for (const auto& [untimed, timed] : timing_.take()) bench_.replace_trace(untimed, timed);
    });
  }
}

std::optional<Progress> Experiments::progress() const {
  if (search_.active()) return search_.progress();
  if (timing_.active()) return timing_.progress();
  return std::nullopt;
}

void Experiments::apply(const runner::ScheduleSearch& search) {
  if (!search.found) {
    notices_.tell(fmt::format(
        "The result was the same under {}. The race is still there: nothing orders the accesses.",
        counted(search.tried, "schedule")));
    return;
  }
  const auto& [schedule, seed, symptom] = *search.found;
  notices_.tell(fmt::format("Under `--engine sim --schedule {} --seed {}` the program {}.",
                            name(schedule), seed, symptom));
  bench_.engines.source = TraceSource::simulator;
  bench_.engines.options.settings.schedule = schedule;
  bench_.engines.options.settings.seed = seed;
  bench_.run();
}

}  // namespace smemlab::gui

#include "cli/versions.h"

#include "cli/engines.h"
#include "presentation/versions.h"
#include "scene/views.h"
#include "support/platform.h"

namespace smemlab::cli {

std::vector<runs::Result> run_for_viewing(const Options& options, const Job& job) {
  if (!options.assignments.empty()) throw Error("--set is for a lesson; a program takes -D and --");
  model::Request request = options.program_request();
  request.input_file = platform::redirected_input();
  request.second_looks = presentation::looks_for_viewing;
  const bool shows_profiles =
      !options.view.empty() && scene::view_named(options.view).traits.shows_profiles;
  // Timed versions get their profiles from a run of their own.
  if (options.beside.empty() ? shows_profiles : !options.time)
    request.second_looks.profiles = model::SecondLooks::Profiles::all;
  std::vector<runs::Result> results;
  if (options.beside.empty()) {
    model::Trace trace = live_runs().run(request, job).so_far();
    add_inspection(trace, job);
    results.emplace_back(std::move(trace));
    return results;
  }
  const auto names = presentation::names_of_versions(options.targets.front(), options.beside);
  const std::array requests{request, presentation::request_beside(request, options.beside)};
  std::array traces{live_runs().run(requests[0], job).so_far(),
                    live_runs().run(requests[1], job).so_far()};
  presentation::compare_versions(traces, names, options.expectations, job);
  for (std::size_t side = 0; side < traces.size(); ++side) {
    if (options.time && !traces[side].has(model::Problem::Kind::not_done)) {
      traces[side].timings = live_runs().time({&requests[side], 1}, job);
      live_runs().add_profiles(requests[side], traces[side], job);
    }
    results.emplace_back(std::move(traces[side]));
  }
  return results;
}

}  // namespace smemlab::cli

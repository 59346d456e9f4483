#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "cli/trace_output.h"
#include "model/stream.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using model::Problem;

/// Above this, running the program again and again on the simulator takes too long to be a default.
constexpr std::uint64_t most_accesses_to_search = 20'000'000;

bool is_long(const model::Trace& trace) {
  // The search would run the launches that a check repeats from memory.
  const model::Coverage& coverage = trace.coverage;
  const std::uint64_t turns =
      coverage.launches /
      std::max<std::uint64_t>(coverage.launches - coverage.launches_repeated, 1);
  return (coverage.shared_accesses + coverage.global_accesses) * turns > most_accesses_to_search;
}

std::string replay_command(const Options& options, const runs::FailingSchedule& found) {
  std::vector<std::string> words{"smemlab", "check"};
  words.insert(words.end(), options.targets.begin(), options.targets.end());
  std::ranges::copy(options.program_request().sources.options(), std::back_inserter(words));
  if (options.optimised) words.emplace_back("--optimised");
  words.insert(words.end(),
               {"--engine", "sim", "--schedule", std::string(model::name(found.schedule)), "--seed",
                fmt::to_string(found.seed)});
  if (!options.program_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.program_arguments.begin(), options.program_arguments.end());
  return shell_line(words);
}

/// No schedule changes the order of launches and copies.
bool is_race_in_launch(const model::Finding& finding) {
  return finding.kind == model::FindingKind::race && !finding.witnesses.empty();
}

/// Tells a learner why a program with an unwritten read still gives the right answer.
void follow_unwritten_values(const Options& options, const model::Request& request,
                             runs::Result& result, const Job& job) {
  constexpr auto kind = model::FindingKind::uninitialized_read;
  if (options.no_search || !result.done() || !result.trace().has(kind) ||
      !result.trace().passed() || is_long(result.trace()) ||
      !live_runs().ignores_unwritten_memory(request, job)) {
    return;
  }
  model::Trace trace = result.trace();
  for (model::Finding& finding : trace.findings) {
    if (finding.kind == kind) finding.message += "; on this input the value reaches no output";
  }
  result = runs::Result(std::move(trace));
}

std::optional<RaceSearch> search_races(const Options& options, const model::Request& request,
                                       const runs::Result& result, const Job& job) {
  if (options.no_search || options.schedule_given || !result.done() ||
      std::ranges::none_of(result.trace().findings, is_race_in_launch)) {
    return std::nullopt;
  }
  if (is_long(result.trace())) {
    return RaceSearch{.skipped = "the run is too long; try a smaller input"};
  }
  RaceSearch search{.result = live_runs().search_schedules(request, job)};
  if (search.result.found) search.command = replay_command(options, *search.result.found);
  return search;
}

void print_output(const model::Trace& trace) {
  const auto print = [&](std::FILE* stream, const std::string& text) {
    if (text.empty()) return;
    fmt::print(stream, "{}{}", trace.provenance.recorded ? printable(text) : text,
               text.ends_with('\n') ? "" : "\n");
    std::fflush(stream);
  };
  print(stdout, trace.outcome.standard_output);
  print(stderr, trace.outcome.standard_error);
  if (!trace.outcome.standard_output.empty()) fmt::print("\n");
}

void print_text(const Options& options, const model::Trace& trace,
                const std::optional<RaceSearch>& search) {
  print_output(trace);
  if (!trace.findings.empty()) {
    fmt::print("{}", findings_text(trace, course::load_catalogue(options.packs)));
  }
  if (search) fmt::print("{}", search_text(*search));
  for (const Problem& problem : trace.problems) {
    if (problem.kind != Problem::Kind::not_done) fmt::print("{}\n", problem_text(trace, problem));
  }
  fmt::print("{}{}", timings_text(trace), summary_text(trace));
}

int report(const Options& options, const model::Trace& trace,
           const std::optional<RaceSearch>& search = {}) {
  if (options.json) {
    print_json_check(trace, search);
  } else {
    print_text(options, trace, search);
  }
  if (print_unfinished(trace)) return status_not_done;
  const bool faulty = trace.has(model::Severity::error) || trace.has(model::Severity::warning);
  return faulty || !trace.passed() ? status_failed : status_success;
}

/// A lesson's file has several runs. JSON has room for one: the first, which is the buggy one.
int check_trace(const Options& options) {
  if (options.targets.size() != 1) throw Error("a .smemtrace file is checked alone");
  const TraceOutput output(options);
  std::vector<runs::Result> loaded;
  for (model::Trace& run : model::load(options.targets.front()))
    loaded.emplace_back(std::move(run));
  const std::vector<model::Trace> runs = output.save(std::move(loaded));
  if (options.json || runs.size() == 1) return report(options, runs.front());
  int status = status_success;
  for (const model::Trace& run : runs) {
    fmt::print("{}\n", styled(fmt::format("== {}", printable(run.label)), Style::bold));
    status = std::max(status, report(options, run));
    fmt::print("\n");
  }
  return status;
}

}  // namespace

int check(const Options& options) {
  if (std::ranges::any_of(options.targets, model::is_trace_file)) return check_trace(options);
  model::Request request = options.program_request();
  request.inherit_input = true;
  request.detail.detailed = !options.trace.empty();
  const TraceOutput output(options);
  std::vector<runs::Result> results;
  std::optional<RaceSearch> search;
  {
    const TerminalJob terminal;
    results.push_back(live_runs().run(request, terminal.job()));
    search = search_races(options, request, results[0], terminal.job());
    follow_unwritten_values(options, request, results[0], terminal.job());
  }
  if (options.settings.engine == model::Engine::automatic &&
      results[0].so_far().provenance.engine != "gpu") {
    if (const runs::Machine machine = live_runs().machine(0); machine.has_unusable_gpu)
      fmt::print(stderr, "note: the GPU is not used: {}\n", machine.no_gpu);
  }
  return report(options, output.save(std::move(results))[0], search);
}

}  // namespace smemlab::cli

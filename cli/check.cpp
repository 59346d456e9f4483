#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "support/text.h"
#include "trace/stream.h"

namespace smemlab::cli {
namespace {

using trace::Problem;

/// Above this, running the program again and again on the simulator takes too long to be a default.
constexpr std::uint64_t most_accesses_to_search = 20'000'000;

std::string replay_command(const Options& options, const runner::FailingSchedule& found) {
  std::vector<std::string> words{"smemlab", "check"};
  words.insert(words.end(), options.targets.begin(), options.targets.end());
  for (const std::string& define : options.defines) words.push_back("-D" + define);
  for (const auto& folder : options.include_folders) words.push_back("-I" + folder.string());
  if (options.optimised) words.emplace_back("--optimised");
  words.insert(words.end(),
               {"--engine", "sim", "--schedule", std::string(sim::name(found.schedule)), "--seed",
                fmt::to_string(found.seed)});
  if (!options.program_arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), options.program_arguments.begin(), options.program_arguments.end());
  return shell_line(words);
}

std::optional<RaceSearch> search_races(const Options& options, const runner::Request& request,
                                       const trace::Trace& trace, const Job& job) {
  if (options.no_search || options.schedule_given || !trace.has(trace::FindingKind::race) ||
      trace.has(Problem::Kind::not_done)) {
    return std::nullopt;
  }
  if (trace.coverage.shared_accesses > most_accesses_to_search) {
    return RaceSearch{.skipped = "the run is too long; try a smaller input"};
  }
  RaceSearch search{.result = runner::search_schedules(request, job)};
  if (search.result.found) search.command = replay_command(options, *search.result.found);
  return search;
}

void print_output(const trace::Trace& trace) {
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

void print_text(const Options& options, const trace::Trace& trace,
                const std::optional<RaceSearch>& search) {
  print_output(trace);
  if (!trace.findings.empty()) {
    fmt::print("{}", findings_text(trace, workbook::load_catalogue(options.packs)));
  }
  if (search) fmt::print("{}", search_text(*search));
  for (const Problem& problem : trace.problems) {
    if (problem.kind != Problem::Kind::not_done) fmt::print("{}\n", problem_text(trace, problem));
  }
  fmt::print("{}{}", timings_text(trace), summary_text(trace));
}

int report(const Options& options, const trace::Trace& trace,
           const std::optional<RaceSearch>& search = {}) {
  if (options.json) {
    print_json_check(trace, search);
  } else {
    print_text(options, trace, search);
  }
  if (print_unfinished(trace)) return status_not_done;
  const bool faulty = trace.has(trace::Severity::error) || trace.has(trace::Severity::warning);
  return faulty || !trace.passed() ? status_failed : status_success;
}

/// A lesson's file has several runs. JSON has room for one: the first, which is the buggy one.
int check_trace(const Options& options) {
  if (options.targets.size() != 1) throw Error("a .smemtrace file is checked alone");
  const std::vector<trace::Trace> runs = trace::load(options.targets.front());
  if (!options.trace.empty()) trace::save(options.trace, runs);
  if (options.json || runs.size() == 1) return report(options, runs.front());
  int status = status_success;
  for (const trace::Trace& run : runs) {
    fmt::print("{}\n", styled(fmt::format("== {}", printable(run.label)), Style::bold));
    status = std::max(status, report(options, run));
    fmt::print("\n");
  }
  return status;
}

}  // namespace

int check(const Options& options) {
  if (std::ranges::any_of(options.targets, trace::is_trace_file)) return check_trace(options);
  runner::Request request = options.program_request();
  request.inherit_input = true;
  request.recording.detailed = !options.trace.empty();
  trace::Trace trace;
  std::optional<RaceSearch> search;
  {
    const TerminalJob terminal;
    trace = runner::run(request, terminal.job());
    search = search_races(options, request, trace, terminal.job());
  }
  save_beside_report(options.trace, {&trace, 1});
  return report(options, trace, search);
}

}  // namespace smemlab::cli

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "cli/json_report.h"
#include "cli/memory_text.h"
#include "cli/terminal.h"
#include "support/text.h"
#include "trace/values.h"
#include "workbook/recording.h"
#include "workbook/stage_run.h"
#include "workbook/timing.h"

namespace smemlab::cli {
namespace {

using Column = std::vector<std::string>;
using Runs = std::array<trace::Trace, 2>;
constexpr std::size_t column_width = 60;

void print_columns(const Column& left, const Column& right) {
  const auto at = [](const Column& column, std::size_t row) {
    return row < column.size() ? printable(column[row]) : "";
  };
  for (std::size_t row = 0; row < std::max(left.size(), right.size()); ++row) {
    fmt::print("{:<{}.{}} | {:.{}}\n", at(left, row), column_width, column_width, at(right, row),
               column_width);
  }
  fmt::print("\n");
}

Column result_column(const trace::Trace& run) {
  Column column{fmt::format("{}: {}, {}", run.label, run.verdict(), findings_summary(run)),
                run.provenance.label()};
  for (const std::string_view line : split_lines(run.outcome.standard_output)) {
    column.push_back(fmt::format("> {}", line));
  }
  if (run.plain_outcome) {
    column.push_back(fmt::format("plain optimised build: {}",
                                 run.plain_outcome->exit_code == 0 ? "PASS" : "FAIL"));
  }
  return column;
}

/// The end of the block where the buggy run's first finding is, else of its last kept block.
trace::Moment telling_moment(const trace::Trace& buggy) {
  constexpr auto end = std::numeric_limits<trace::Position>::max();
  for (const trace::Finding& finding : buggy.findings) {
    if (finding.witnesses.empty()) continue;
    return {finding.witnesses.back().moment.launch, finding.witnesses.back().moment.block, end};
  }
  if (buggy.blocks.empty()) return {};
  return {buggy.blocks.back().launch, buggy.blocks.back().index, end};
}

Column memory_column(const trace::Trace& run, const trace::Moment& moment) {
  replay::Side side(std::make_shared<const trace::Trace>(run));
  if (!side.seek(moment)) return {"the block was not kept"};
  Column column = memory_lines(side, column_width);
  column.insert(column.begin(),
                {trace::launch_line(run.program, *side.launch()),
                 fmt::format("at the end of launch {}, block {}", moment.launch + 1,
                             trace::index_name(side.launch()->grid, moment.block))});
  return column;
}

void print_text(const workbook::Lesson& lesson, const Runs& runs) {
  fmt::print("{}\n\n", styled(printable(lesson.title), Style::bold));
  print_columns(result_column(runs[0]), result_column(runs[1]));
  const trace::Moment moment = telling_moment(runs[0]);
  print_columns(memory_column(runs[0], moment), memory_column(runs[1], moment));
  fmt::print("{}\n\n", styled("? never written   ~ a long value   ! part of an error   - outside "
                              "shared memory   _ padding",
                              Style::faint));
  for (const trace::Trace& run : runs) {
    fmt::print("{}", findings_text(run, {}));
    for (const trace::Problem& problem : run.problems)
      fmt::print("{}\n", problem_text(run, problem));
  }
  for (const trace::Trace& run : runs) fmt::print("{}", timings_text(run));
}

Runs both_sides(const workbook::Lesson& lesson, const Options& options) {
  if (lesson.opening.right.empty()) {
    throw Error(fmt::format("{} has only one stage, so there is nothing to compare", lesson.id));
  }
  workbook::StageRun left{.stage = lesson.opening.left,
                          .values = workbook::parse_assignments(lesson, options.assignments),
                          .settings = options.settings};
  if (!options.schedule_given) left.settings.schedule = lesson.opening.schedule;
  if (!options.seed_given) left.settings.seed = lesson.opening.seed;
  workbook::StageRun right = left;
  right.stage = lesson.opening.right;

  if (options.recording || workbook::falls_back_on_recordings(options.settings)) {
    const std::vector<trace::Trace> recording = load_recording(lesson);
    const bool covered = find_recorded(recording, lesson, left) != nullptr &&
                         find_recorded(recording, lesson, right) != nullptr;
    if (covered || options.recording) {
      return {recorded_run(recording, lesson, left), recorded_run(recording, lesson, right)};
    }
  }
  const TerminalJob terminal;
  if (options.time && runner::resolve(options.settings) != runner::Engine::gpu) {
    throw Error("--time needs a GPU: --recording shows the times that were recorded on one");
  }
  const auto run_side = [&](const workbook::StageRun& run) {
    trace::Trace trace = run_stage(lesson, run, terminal.job());
    if (options.time) trace.timings = time_stage(lesson, run, terminal.job());
    return trace;
  };
  return {run_side(left), run_side(right)};
}

}  // namespace

int compare(const Options& options) {
  const workbook::Catalogue catalogue = workbook::load_catalogue(options.packs);
  const workbook::Lesson& lesson = catalogue.at(options.targets.front());
  Runs runs = both_sides(lesson, options);
  save_beside_report(options.trace, runs);
  if (options.json) {
    print_json_compare(lesson.id, runs[0], runs[1]);
  } else {
    print_text(lesson, runs);
  }
  return std::ranges::count_if(runs, print_unfinished) == 0 ? status_success : status_not_done;
}

}  // namespace smemlab::cli

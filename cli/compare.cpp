#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "cli/trace_output.h"
#include "cli/versions.h"
#include "course/stage_run.h"
#include "model/values.h"
#include "presentation/code.h"
#include "presentation/report.h"
#include "replay/first_difference.h"
#include "runs/recorded_runs.h"
#include "scene/painters/text.h"
#include "scene/views.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using Column = std::vector<std::string>;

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

Column result_column(const model::Trace& run) {
  const bool is_judged = !run.lesson.empty() || run.has(model::FindingKind::wrong_output);
  Column column{
      fmt::format("{}: {}, {}", run.label, is_judged ? std::string(run.verdict()) : run.ending(),
                  findings_summary(run)),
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
model::Moment telling_moment(const model::Trace& buggy) {
  constexpr auto end = std::numeric_limits<model::Position>::max();
  for (const model::Finding& finding : buggy.findings) {
    if (finding.witnesses.empty()) continue;
    return {finding.witnesses.back().moment.launch, finding.witnesses.back().moment.block, end};
  }
  if (buggy.blocks.empty()) return {};
  return {buggy.blocks.back().launch, buggy.blocks.back().index, end};
}

Column memory_column(replay::Player& player, std::size_t index, std::string_view when) {
  const replay::Side& side = player.side(index);
  if (side.block() == nullptr) return {"no block was kept"};
  const model::Moment moment = side.moment();
  const model::Trace& run = side.trace();
  Column column =
      scene::text_picture(*scene::view_named("memory").make(), player, index, column_width);
  column.insert(column.begin(),
                {model::launch_line(run.program, *side.launch()),
                 fmt::format("{} launch {}, block {}", when, moment.launch + 1,
                             model::index_name(side.launch()->grid, moment.block))});
  return column;
}

void show_values(replay::Player& player, const std::vector<model::Trace>& runs) {
  player.show({std::make_shared<model::Trace>(runs[0]), std::make_shared<model::Trace>(runs[1])});
  player.colouring = replay::Colouring::value;
}

void print_reports(const std::vector<model::Trace>& runs) {
  for (const model::Trace& run : runs) {
    fmt::print("{}", findings_text(run, {}));
    for (const model::Problem& problem : run.problems)
      fmt::print("{}\n", problem_text(run, problem));
  }
}

void print_text(const course::Lesson& lesson, const std::vector<model::Trace>& runs) {
  fmt::print("{}\n\n", styled(printable(lesson.title), Style::bold));
  print_columns(result_column(runs[0]), result_column(runs[1]));
  const model::Moment moment = telling_moment(runs[0]);
  replay::Player player;
  show_values(player, runs);
  player.link(false);
  const auto column = [&](std::size_t side) {
    return player.seek(side, moment) ? memory_column(player, side, "at the end of")
                                     : Column{"the block was not kept"};
  };
  print_columns(column(0), column(1));
  fmt::print("{}\n\n", styled(scene::text_marks, Style::faint));
  print_reports(runs);
  for (const model::Trace& run : runs) fmt::print("{}", timings_text(run));
}

void print_diff(const std::vector<model::Trace>& runs) {
  using Kind = source::ExcerptRow::Kind;
  constexpr std::size_t widest = 112;
  constexpr std::size_t most_rows = 60;
  const auto rows = presentation::rows_of(
      presentation::code_of_versions(runs[0].program, runs[1].program), widest, 0);
  for (const source::ExcerptRow& row : rows | std::views::take(most_rows)) {
    const char sign = row.kind == Kind::added ? '+' : row.kind == Kind::removed ? '-' : ' ';
    fmt::print("{:>4} {} {}\n",
               row.kind == Kind::gap || row.continues ? "" : fmt::to_string(row.line), sign,
               printable(row.text));
  }
  if (rows.size() > most_rows) fmt::print("       and {} more rows\n", rows.size() - most_rows);
  fmt::print("{}\n", rows.empty() ? "The two have the same code.\n" : "");
}

void print_formulas(const model::Trace& run) {
  const auto& inspection = run.inspection;
  if (!inspection || !inspection->formula || inspection->formula->lines.empty()) return;
  const model::BufferState& state = (*inspection->buffers)[inspection->chosen->buffer];
  fmt::print("In {}:\n{}\n", printable(run.label),
             formula_text(state.element(run.program, inspection->chosen->index).name,
                          *inspection->formula));
}

Column speed_column(const model::Trace& run) {
  Column column;
  for (const auto& [profile, times] : model::distinct_profiles(run.profiles)) {
    column.push_back(fmt::format(
        "{}{}: about {}{}", profile->kernel, times > 1 ? fmt::format(" ({} times)", times) : "",
        model::rough_duration(profile->estimate_us),
        profile->measured_us
            ? fmt::format(", measured {}", model::duration_text(*profile->measured_us))
            : ""));
    column.push_back(fmt::format("  the limit: {}", names_of(profile->limit).title));
  }
  return column;
}

void print_speeds(const std::vector<model::Trace>& runs) {
  const std::string verdict =
      faster_version(runs[0].profiles, runs[0].label, runs[1].profiles, runs[1].label);
  if (verdict.empty()) return;
  fmt::print("\nEstimates for {}:\n", printable(runs[0].profiles.front().gpu_label()));
  print_columns(speed_column(runs[0]), speed_column(runs[1]));
  fmt::print("{}\n", styled(printable(verdict), Style::bold));
}

int compare_versions(const Options& options) {
  if (options.recording) throw Error("--recording is for a lesson");
  const TraceOutput output(options);
  const std::vector<model::Trace> runs = output.save(run_for_viewing(options, TerminalJob().job()));
  replay::Player player;
  show_values(player, runs);
  const std::string difference = replay::seek_first_difference(player);
  if (options.json) {
    print_json_versions(runs[0], runs[1], difference);
  } else {
    print_diff(runs);
    print_columns(result_column(runs[0]), result_column(runs[1]));
    fmt::print("{}\n\n", styled(printable(difference), Style::bold));
    // Two right versions are compared for their speed, which their tiles would push out of sight.
    const bool is_any_faulty = std::ranges::any_of(runs, [](const model::Trace& run) {
      return !run.passed() || run.has(model::Severity::error);
    });
    if (is_any_faulty && runs[0].coverage.shared_accesses + runs[1].coverage.shared_accesses != 0) {
      print_columns(memory_column(player, 0, "in"), memory_column(player, 1, "in"));
      fmt::print("{}\n\n", styled(scene::text_marks, Style::faint));
    }
    if (runs[0].has(model::FindingKind::wrong_output)) std::ranges::for_each(runs, print_formulas);
    print_reports(runs);
    if (const std::string right = presentation::right_outputs(runs[0]); !right.empty())
      fmt::print("{}\n", printable(right));
    print_speeds(runs);
  }
  return std::ranges::count_if(runs, print_unfinished) == 0 ? status_success : status_not_done;
}

std::vector<runs::Result> both_sides(const course::Lesson& lesson, const Options& options) {
  if (lesson.opening.right.empty()) {
    throw Error(fmt::format("{} has only one stage, so there is nothing to compare", lesson.id));
  }
  const course::StageRun left = options.opening_run(lesson);
  course::StageRun right = left;
  right.stage = lesson.opening.right;

  const runs::Runs& source = lesson_runs(options);
  const TerminalJob terminal;
  if (options.time && &source == &live_runs() &&
      (options.settings.engine == model::Engine::sim ||
       !source.machine(options.settings.device).has_gpu())) {
    throw Error("--time needs a GPU: --recording shows the times that were recorded on one");
  }
  std::vector<runs::Result> results;
  for (const course::StageRun& side : {left, right}) {
    runs::Result& result =
        results.emplace_back(source.run(stage_request(lesson, side), terminal.job()));
    if (!options.time || !result.done() || result.trace().provenance.recorded) continue;
    model::Trace timed = std::move(result).trace();
    timed.timings = source.time(timing_requests(lesson, side), terminal.job());
    results.back() = runs::Result(std::move(timed));
  }
  return results;
}

}  // namespace

int compare(const Options& options) {
  if (!options.beside.empty()) return compare_versions(options);
  if (!options.names_lesson())
    throw Error("name a lesson, or two versions of a program: `smemlab compare A.cu B.cu`");
  if (!options.sources.options().empty() || !options.program_arguments.empty() || options.optimised)
    throw Error(
        "nvcc's flags, --launch, --optimised and the words after -- are for a program; a lesson "
        "takes --set");
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  const course::Lesson& lesson = catalogue.at(options.targets.front());
  const TraceOutput output(options,
                           {runs::recording_file(lesson.root, lesson.id, model::Engine::gpu),
                            runs::recording_file(lesson.root, lesson.id, model::Engine::sim)});
  const std::vector<model::Trace> runs = output.save(both_sides(lesson, options));
  if (options.json) {
    print_json_compare(lesson.id, runs[0], runs[1]);
  } else {
    print_text(lesson, runs);
  }
  return std::ranges::count_if(runs, print_unfinished) == 0 ? status_success : status_not_done;
}

}  // namespace smemlab::cli

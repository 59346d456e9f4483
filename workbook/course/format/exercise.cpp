#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "course/format/lesson_file.h"
#include "source/definitions.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

std::vector<ExerciseTest> read_tests(const Table& table, bool has_stages) {
  std::vector<ExerciseTest> tests;
  for (const bool hidden : {false, true}) {
    for (const Toml* test : table.list(hidden ? "hidden_tests" : "tests", Toml::Kind::table)) {
      tests.push_back({.values = table.integers(test), .hidden = hidden});
    }
  }
  const auto visible = std::ranges::count(tests, false, &ExerciseTest::hidden);
  if (has_stages && visible < 2) table.complain("tests", "an exercise needs at least two tests");
  if (visible == 0) tests.insert(tests.begin(), ExerciseTest());
  const std::vector<const Toml*> points = table.list("points", Toml::Kind::integer);
  if (!table.has("points")) return tests;
  if (points.size() != tests.size() ||
      std::ranges::any_of(points, [](const Toml* each) { return each->number < 0; })) {
    table.complain(
        "points",
        fmt::format(
            "`points` needs {} numbers from 0 up: one for each test, and then each hidden test",
            tests.size()));
    return tests;
  }
  for (std::size_t index = 0; index < tests.size(); ++index)
    tests[index].points = points[index]->number;
  return tests;
}

Values read_work(const Table& table, const char* key, std::int64_t least, const char* meaning) {
  Values work = table.integers(table.find(key, Toml::Kind::table));
  for (const auto& [name, number] : work) {
    if (words_for_work(name).empty()) {
      table.complain(
          key, fmt::format("`{}` is not counted; the counts are {}", name,
                           fmt::join(std::views::transform(work_kinds, &WorkKind::name), ", ")));
    } else if (number < least) {
      table.complain(key, fmt::format("{}, so at least {}", meaning, least));
    }
  }
  return work;
}

Rubric read_weights(const Table& table) {
  Values weights = table.has("weights") ? table.integers(table.find("weights", Toml::Kind::table))
                                        : Values{{"output", 50}, {"safety", 30}, {"budget", 20}};
  const auto share = [&](const char* name) { return static_cast<double>(weights[name]) / 100; };
  const Rubric rubric{share("output"), share("safety"), share("budget")};
  if (weights.size() != 3 || weights["output"] + weights["safety"] + weights["budget"] != 100 ||
      rubric.output < 0 || rubric.budget < 0 || rubric.safety <= rubric.budget)
    table.complain("weights",
                   "`weights` gives `output`, `safety` and `budget` 100 in all, and more to "
                   "`safety` than to `budget`");
  return rubric;
}

std::optional<SolutionWork> read_solution_work(const Table& table, const Exercise& exercise) {
  if (!table.has("solution_work")) return std::nullopt;
  SolutionWork work{static_cast<SolutionWork::Shares>(
      table.one_of("solution_shares", SolutionWork::share_names).value_or(0))};
  for (const Toml* counts : table.list("solution_work", Toml::Kind::table))
    work.tests.push_back(table.integers(counts));
  const auto is_whole = [&](const Values& counts) {
    return counts.contains(SolutionWork::all_accesses) &&
           std::ranges::includes(std::views::keys(counts), std::views::keys(exercise.budget));
  };
  if (work.tests.size() != exercise.tests.size() || !std::ranges::all_of(work.tests, is_whole))
    table.complain("solution_work",
                   "`solution_work` no longer fits the tests and the budget: write this pack again "
                   "with `exercise --student-pack`");
  return work;
}

std::vector<model::Expectation> read_expected(const Table& table) {
  std::vector<model::Expectation> expected;
  for (const std::string& text : table.texts("expect")) {
    try {
      expected.push_back(model::Expectation::parse(text));
      if (expected.back().is_file())
        throw Error("an exercise's reference is a variable of the host program");
    } catch (const Error& error) {
      table.complain("expect", error.what());
    }
  }
  return expected;
}

std::vector<std::string> read_macros(const Table& table, std::span<const ExerciseTest> tests) {
  std::vector<std::string> names = table.texts("macros");
  for (const std::string& name : names) {
    if (!is_identifier(name) || std::ranges::any_of(tests, [&](const ExerciseTest& test) {
          return !test.values.contains(name);
        }))
      table.complain("macros",
                     fmt::format("`{}` must be a name to which every test gives a value", name));
  }
  return names;
}

/// What only the files tell.
void read_files(const Lesson& lesson, Exercise& exercise) {
  exercise.has_solution = !trim(lesson.source(exercise.solution.kernel)).empty();
  std::string host;
  for (const auto& [file, text] : lesson.sources(exercise.faulty.host)) host += text + "\n";
  exercise.fixed_definitions =
      source::definitions_used(lesson.source(exercise.faulty.kernel), host);
}

}  // namespace

Exercise read_exercise(const Toml& toml, const Lesson& lesson, Mistakes& mistakes) {
  const Table table(
      toml, {},
      {"tests", "kernel", "solution", "host", "finding", "needs_shared", "hidden_tests", "points",
       "seeded", "budget", "limits", "weights", "expect", "macros", "arguments", "solution_work",
       "solution_shares", "tolerance", "needs_nvcc"},
      mistakes);
  Exercise exercise{
      .tests = read_tests(table, !lesson.stages.empty()),
      .seeded = table.boolean("seeded"),
      .budget = read_work(table, "budget", 100, "a budget is a percentage of the solution's work"),
      .limits = read_work(table, "limits", 0, "a limit is a count"),
      .weights = read_weights(table),
      .needs_shared = table.boolean("needs_shared", true),
      .expected = read_expected(table)};
  exercise.needs_nvcc = table.boolean("needs_nvcc");
  if (const Toml* tolerance = table.find("tolerance", Toml::Kind::real)) {
    exercise.tolerance = tolerance->real;
    if (std::isnan(tolerance->real) || tolerance->real < 0 || tolerance->real >= 1)
      table.complain("tolerance", "`tolerance` is a share of a value, from 0.0 to below 1.0");
  }
  exercise.solution_work = read_solution_work(table, exercise);
  exercise.macros = read_macros(table, exercise.tests);
  if (const Toml* name = table.find("finding", Toml::Kind::text)) {
    exercise.finding = read_kind(*name, mistakes);
  }
  exercise.faulty = {.id = std::string(answer_stage),
                     .title = "Exercise",
                     .kernel = read_path(table, "kernel", "exercise.cu", lesson, "kernels"),
                     .host = read_path(table, "host", "main.cu", lesson, "lessons"),
                     .pinned = exercise.tests.front().values,
                     .arguments = table.texts("arguments"),
                     .line = table.line()};
  exercise.solution = exercise.faulty;
  exercise.solution.id = "solution";
  exercise.solution.title = "Solution";
  exercise.solution.kernel = read_path(table, "solution", "solution.cu", lesson, "kernels");
  if (mistakes.found().empty()) read_files(lesson, exercise);
  return exercise;
}

std::string terms_of(const Exercise& exercise) {
  std::vector<std::string> shares;
  for (const auto& [name, percent] : exercise.budget)
    shares.push_back(fmt::format("{}% of the {}", percent, words_for_work(name)));
  std::vector<std::string> sentences;
  if (!shares.empty())
    sentences.push_back(
        fmt::format("**Budget**, against the solution: {}.", fmt::join(shares, "; ")));
  for (const auto& [name, most] : exercise.limits)
    sentences.push_back(fmt::format("At most {} {}.", with_commas(most), words_for_work(name)));
  if (!exercise.fixed_definitions.empty()) {
    sentences.push_back(fmt::format("Leave `{}` unchanged, since the host program depends on {}.",
                                    fmt::join(std::views::keys(exercise.fixed_definitions), "`, `"),
                                    exercise.fixed_definitions.size() == 1 ? "it" : "them"));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace smemlab::course

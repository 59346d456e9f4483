#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/feedback.h"
#include "cli/json_report.h"
#include "cli/marks.h"
#include "cli/terminal.h"
#include "course/catalogue.h"
#include "grading/gradebook.h"
#include "grading/judge.h"
#include "support/files.h"
#include "support/output_file.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {
using grading::Grade;

bool passed(const Grade& grade) { return grade.verdict && grade.verdict->passed; }

void print_results(const std::vector<Grade>& grades,
                   std::span<const grading::PassedOver> passed_over) {
  Json report{{"results", Json::array()}};
  for (const auto& [file, reason] : passed_over)
    report["passed_over"].push_back({{"file", file.string()}, {"reason", reason}});
  for (const Grade& grade : grades) {
    if (grade.verdict) {
      report["results"].push_back(result_json(grade));
    } else {
      report["not_judged"].push_back(
          {{"file", grade.submission.file.string()}, {"reason", grade.not_judged}});
    }
  }
  print_json(report);
}

void print_table(const std::vector<Grade>& grades) {
  constexpr std::size_t widest = 40;
  std::size_t width = 0;
  for (const Grade& grade : grades)
    width = std::clamp(grade.submission.file.string().size(), width, widest);
  for (const Grade& grade : grades) {
    const grading::Student& student = grade.submission.student;
    const std::string score =
        grade.verdict ? fmt::format("{}/{}", grade.verdict->score(), grade.verdict->max_score())
                      : "";
    fmt::print(
        "{}  {:<{}}  {:>7}  {}\n", grade.verdict ? pass_or_fail(passed(grade)) : "----",
        one_line(grade.submission.file.string()), width, score,
        (student.service == grading::Service::gradescope ? one_line(student.name) + ": "
         : student.late == true                          ? "Late. "
                                                         : "") +
            one_line(grade.verdict ? grade.verdict->reason : "Not judged: " + grade.not_judged));
    for (const grading::TestResult& test :
         grade.verdict ? grade.verdict->tests : std::vector<grading::TestResult>()) {
      if (!test.for_staff.empty())
        fmt::print("      for staff, {}: {}\n", test.name, one_line(test.for_staff));
    }
  }
  fmt::print("\n{} of {} passed, on the simulator\n", std::ranges::count_if(grades, passed),
             grades.size());
}

grading::Gradebook gradebook_for(const Options& options, const course::Lesson& lesson,
                                 std::span<const grading::Submission> submissions) {
  using grading::Service;
  constexpr std::array services{Service::canvas, Service::moodle, Service::blackboard};
  const auto* service = std::ranges::find(services, lower_case(options.gradebook.first),
                                          [](Service each) { return lower_case(name_of(each)); });
  if (service == services.end())
    throw Error("--gradebook takes canvas, moodle or blackboard, and then the file to write");
  std::vector<grading::Student> students(submissions.size());
  std::ranges::transform(submissions, students.begin(), &grading::Submission::student);
  if (options.roster.empty())
    return {grading::Roster::of(*service, students), lesson, options.column, students};
  const std::string bytes = read_file(options.roster, std::uint64_t{32} << 20);
  try {
    return {{*service, grading::Csv::parse(bytes)}, lesson, options.column, students};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", options.roster.string(), error.what()));
  }
}

void write_gradebook(const OutputFile& file, const grading::Gradebook& gradebook,
                     std::span<const Grade> grades) {
  const auto [bytes, remarks] = gradebook.filled(grades);
  write_output(file, bytes);
  std::fflush(stdout);
  fmt::print(stderr, "Wrote {} to {}.\n", one_line(gradebook.summary()),
             one_line(file.path().string()));
  for (const std::string& remark : remarks) fmt::print(stderr, "{}.\n", one_line(remark));
  for (const grading::Student& student : gradebook.strangers())
    print_error(
        fmt::format("{} (id {}) has no row of their own in the roster, and so no mark there",
                    one_line(student.name), one_line(student.id)));
}

}  // namespace

int grade(const Options& options) {
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  const course::Lesson& lesson = catalogue.at(options.targets.front());
  const std::vector<std::filesystem::path> files(options.targets.begin() + 1,
                                                 options.targets.end());
  std::optional<OutputFile> table;
  if (!options.csv.empty()) table.emplace(options.csv, marks_table, files);
  std::optional<OutputFile> results;
  if (!options.gradescope.empty()) results.emplace(options.gradescope, gradescope_results, files);
  std::optional<OutputFile> gradebook_file;
  if (!options.gradebook.first.empty()) {
    std::vector<std::filesystem::path> inputs = files;
    inputs.push_back(options.roster);
    gradebook_file.emplace(options.gradebook.second, gradebook_table, inputs);
  } else if (!options.roster.empty() || !options.column.empty()) {
    throw Error("--roster and --column need --gradebook");
  }
  if (files.empty())
    throw Error("name the kernel files, the folder or the zip to grade after the lesson");
  const auto [submissions, passed_over] =
      grading::read_submissions(files, lesson.source(exercise_of(lesson).faulty.kernel));
  if (results && submissions.size() != 1) {
    throw Error(fmt::format(
        "--gradescope writes one student's result, and there are {}: use --csv for a class",
        counted(submissions.size(), "answer")));
  }
  try {
    describe_confinement();
  } catch (const Error& lack) {
    print_error(lack.what());
  }
  std::optional<grading::Gradebook> gradebook;
  if (gradebook_file) gradebook = gradebook_for(options, lesson, submissions);
  std::optional<FeedbackFolder> feedback;
  if (!options.feedback.empty()) feedback.emplace(options.feedback, submissions);
  const std::vector<Grade> grades =
      grading::grade(live_runs(), lesson, submissions, options.settings, TerminalJob().job());
  const auto unjudged =
      std::ranges::count_if(grades, [](const Grade& each) { return !each.verdict; });
  if (!options.json) {
    for (const auto& [file, reason] : passed_over)
      fmt::print("Passed over {}: {}\n", one_line(file.string()), one_line(reason));
    fmt::print("{}", passed_over.empty() ? "" : "\n");
    print_table(grades);
  }
  if (table && unjudged == 0) write_output(*table, marks_csv(grades));
  if (results && unjudged == 0) write_output(*results, gradescope_json(*grades[0].verdict));
  if (gradebook && unjudged == 0) write_gradebook(*gradebook_file, *gradebook, grades);
  if (feedback && unjudged == 0) feedback->write(live_runs(), lesson, grades, TerminalJob().job());
  if (options.json) print_results(grades, passed_over);
  if (unjudged == 0) return std::ranges::all_of(grades, passed) ? status_success : status_failed;
  std::fflush(stdout);
  print_error(fmt::format("{} could not be judged{}", counted(unjudged, "answer"),
                          table ? ", so " + table->path().string() + " was not written" : ""));
  return status_not_done;
}

}  // namespace smemlab::cli

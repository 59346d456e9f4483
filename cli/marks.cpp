#include "cli/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/terminal.h"
#include "model/stream.h"
#include "pages/edition.h"
#include "presentation/versions.h"
#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using grading::Grade;

constexpr std::string_view first_columns = "file,passed,reason";

/// Also as a spreadsheet saves it again: with a byte order mark, quotes or semicolons.
bool is_table_of_grades(std::string_view start) {
  return replace_all(replace_all(normalise_text(start), "\"", ""), ";", ",")
      .starts_with(first_columns);
}

bool is_results_file(std::string_view start) {
  return trim(start).starts_with('{') && start.find("\"score\"") != std::string_view::npos;
}

/// A quoted field. An apostrophe keeps a spreadsheet from taking it for a formula.
std::string csv_field(std::string_view text) {
  const std::string line = one_line(text);
  const bool formula = trim(line).find_first_of("=+-@") == 0;
  return fmt::format(R"("{}{}")", formula ? "'" : "", replace_all(line, R"(")", R"("")"));
}

/// A whole number stays an integer.
Json points_json(double points) { return Json::parse(fmt::to_string(grading::rounded(points))); }

enum class Reader : std::uint8_t { student, staff };

Json tests_json(const grading::Verdict& verdict, Reader reader) {
  Json tests = Json::array();
  for (const grading::TestResult& test : verdict.tests) {
    tests.push_back({{"name", test.name},
                     {"score", points_json(test.earned.sum())},
                     {"max_score", test.points},
                     {"status", test.passed ? "passed" : "failed"},
                     {"output", test.reason}});
    if (reader == Reader::staff && !test.for_staff.empty())
      tests.back()["for_staff"] = test.for_staff;
  }
  return tests;
}

std::string file_name_for(std::string_view student) {
  constexpr std::size_t longest = 100;
  std::string name;
  for (const char byte : student) {
    if (name.size() >= longest && !continues_character(byte)) break;
    name += source::is_word_byte(byte) ? byte : '-';
  }
  return name.empty() || name[0] == '-' ? "student" + name : name;
}

}  // namespace

const FileKind marks_table{"a table of grades", ".csv", is_table_of_grades};
const FileKind gradescope_results{"Gradescope's results", ".json", is_results_file};

std::string one_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

std::string marks_csv(std::span<const Grade> grades) {
  std::string text = std::string(first_columns) + ",student,score,max_score,id,late\r\n";
  for (const auto& [submission, verdict, not_judged] : grades) {
    text +=
        fmt::format("{},{},{},{},{},{},{},{}\r\n", csv_field(submission.file.string()),
                    verdict->passed, csv_field(verdict->reason), csv_field(submission.student.name),
                    verdict->score(), verdict->max_score(), csv_field(submission.student.id),
                    submission.student.late ? fmt::to_string(*submission.student.late) : "");
  }
  // Excel reads UTF-8 only after this mark.
  return std::ranges::any_of(text, continues_character) ? "\xEF\xBB\xBF" + text : text;
}

Json result_json(const Grade& grade) {
  const grading::Verdict& verdict = *grade.verdict;
  return {{"file", grade.submission.file.string()},
          {"passed", verdict.passed},
          {"reason", verdict.reason},
          {"student", grade.submission.student.name},
          {"id", grade.submission.student.id},
          {"late", grade.submission.student.late ? Json(*grade.submission.student.late) : Json()},
          {"score", points_json(verdict.score())},
          {"max_score", verdict.max_score()},
          {"rubric",
           {{"output", points_json(verdict.earned().output)},
            {"safety", points_json(verdict.earned().safety)},
            {"budget", points_json(verdict.earned().budget)}}},
          {"tests", tests_json(verdict, Reader::staff)}};
}

std::string gradescope_json(const grading::Verdict& verdict) {
  const Json results{{"score", points_json(verdict.score())},
                     {"output", verdict.reason},
                     {"output_format", "text"},
                     {"test_output_format", "text"},
                     {"tests", tests_json(verdict, Reader::student)}};
  return results.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

FeedbackFolder::FeedbackFolder(const std::filesystem::path& folder,
                               std::span<const grading::Submission> submissions) {
  std::set<std::string> taken;
  for (const grading::Submission& submission : submissions) {
    std::string name = file_name_for(submission.student.name);
    for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}", file_name_for(submission.student.name), number);
    files_.emplace_back(OutputFile(folder / (name + ".html"), web::page_file),
                        OutputFile(folder / (name + ".smemtrace"), model::trace_file));
  }
}

void FeedbackFolder::write(const runs::Runs& runs, const course::Lesson& lesson,
                           std::span<const Grade> grades, const Job& job) const {
  for (std::size_t index = 0; index < grades.size(); ++index) {
    job.report(
        {"writing feedback", static_cast<double>(index) / static_cast<double>(grades.size())});
    const auto& [page, trace_file] = files_[index];
    const grading::Verdict& verdict = *grades[index].verdict;
    std::vector<std::string> opening{
        fmt::format("{} of {} points. {}", verdict.score(), verdict.max_score(), verdict.reason)};
    for (const grading::TestResult& test : verdict.tests)
      opening.push_back(fmt::format(
          "{}: {} of {} (output {}, safety {}, budget {})", test.name,
          grading::rounded(test.earned.sum()), test.points, grading::rounded(test.earned.output),
          grading::rounded(test.earned.safety), grading::rounded(test.earned.budget)));
    std::vector<model::Trace> traces;
    std::optional<presentation::Slide> slide;
    if (verdict.failed_run) {
      slide = presentation::judged_slide(lesson, verdict);
      const auto expected = slide->expected_run(verdict.failed_run->settings);
      model::Request request = grading::answer_request(lesson, *verdict.failed_run);
      request.second_looks.buffers = verdict.is_only_wrong;
      model::Trace& trace = traces.emplace_back(runs.run(request, {.stop = job.stop}).so_far());
      presentation::compare_with_solution(
          trace, expected ? runs.run(*expected, {.stop = job.stop}).so_far() : model::Trace(),
          {.stop = job.stop});
      write_output(trace_file, model::file_bytes(traces));
      opening.push_back(fmt::format("To step through this run: `smemlab {}`",
                                    trace_file.path().filename().string()));
    } else if (trace_file.occupied()) {
      std::filesystem::remove(trace_file.path());  // It is of an earlier answer.
    }
    write_output(page, web::trace_page(fmt::format("{}: {}", lesson.title,
                                                   grades[index].submission.student.name),
                                       traces, {opening, slide}));
  }
}

}  // namespace smemlab::cli

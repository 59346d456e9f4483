#include "cli/marks.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.h"
#include "grading/csv.h"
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

bool is_gradebook(std::string_view start) {
  const std::string text = normalise_text(start);
  const std::string headings = text.substr(0, text.find('\n'));
  return std::ranges::any_of(
      std::array{"SIS Login ID", "Section", "Identifier", "Username"},
      [&](const char* heading) { return headings.find(heading) != std::string::npos; });
}

bool is_results_file(std::string_view start) {
  return trim(start).starts_with('{') && start.find("\"score\"") != std::string_view::npos;
}

std::string csv_field(std::string_view text) {
  return fmt::format(R"("{}")", replace_all(grading::inert_field(one_line(text)), R"(")", R"("")"));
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

}  // namespace

const FileKind marks_table{"a table of grades", ".csv", is_table_of_grades};
const FileKind gradebook_table{"a gradebook", ".csv", is_gradebook};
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

}  // namespace smemlab::cli

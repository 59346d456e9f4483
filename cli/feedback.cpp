#include "cli/feedback.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/marks.h"
#include "cli/terminal.h"
#include "model/stream.h"
#include "pages/edition.h"
#include "presentation/versions.h"
#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using grading::Service;
using Zipped = std::map<std::string, std::string>;

std::string file_name_for(std::string_view student) {
  constexpr std::size_t longest = 100;
  std::string name;
  for (const char byte : student) {
    if (name.size() >= longest && !continues_character(byte)) break;
    name += source::is_word_byte(byte) ? byte : '-';
  }
  return name.empty() || name[0] == '-' ? "student" + name : name;
}

/// Empty if the verdict has none.
std::vector<model::Trace> failed_run_of(const runs::Runs& runs, const course::Lesson& lesson,
                                        const grading::Verdict& verdict, const Job& job) {
  if (!verdict.failed_run) return {};
  const auto expected =
      presentation::judged_slide(lesson, verdict).expected_run(verdict.failed_run->settings);
  model::Request request = grading::answer_request(lesson, *verdict.failed_run);
  request.second_looks.buffers = verdict.is_only_wrong;
  std::vector<model::Trace> traces{runs.run(request, job).so_far()};
  presentation::compare_with_solution(
      traces[0], expected ? runs.run(*expected, job).so_far() : model::Trace(), job);
  return traces;
}

/// The answer with the verdict in comments, and with its lines where they were.
std::string with_comments(const std::string& answer, const grading::Verdict& verdict) {
  std::string text;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(answer)) {
    const bool is_marked =
        std::ranges::count(verdict.lines, ++number) != 0 && !line.ends_with('\\');
    text += fmt::format("{}{}\n", line, is_marked ? "  // <-- see the feedback at the end" : "");
  }
  text += fmt::format("\n// Feedback: {} of {} points.\n// {}\n", verdict.score(),
                      verdict.max_score(), one_line(verdict.reason));
  for (const grading::TestResult& test : verdict.tests) {
    text += fmt::format("// {}: {} of {} (output {}, safety {}, budget {})\n", test.name,
                        grading::rounded(test.earned.sum()), test.points,
                        grading::rounded(test.earned.output), grading::rounded(test.earned.safety),
                        grading::rounded(test.earned.budget));
  }
  return text;
}

/// Canvas takes a file back only under the name of one that the student uploaded, and shows it
/// under that name. So it gets a file of the same kind.
void add_for_canvas(const grading::Submission& submission, const std::string& commented,
                    const std::string& page, Zipped& files) {
  const std::filesystem::path upload = grading::canvas_upload_in(submission.file);
  if (grading::is_zip(upload)) {
    files[upload] = grading::zip_of({{"feedback.html", page}, {"answer.cu", commented}});
  } else if (!upload.empty() && !submission.text.empty()) {
    files[upload] = commented;
  } else {
    print_error(fmt::format("Canvas can't take back feedback on {}: send {} their page",
                            one_line(submission.file.filename().string()),
                            one_line(submission.student.name)));
  }
}

}  // namespace

FeedbackFolder::FeedbackFolder(const std::filesystem::path& folder,
                               std::span<const grading::Submission> submissions) {
  constexpr FileKind upload_file{"a zip of feedback", ".zip",
                                 [](std::string_view start) { return start.starts_with("PK"); }};
  web::insist_on_pages();
  std::set<std::string> taken;
  for (const grading::Submission& submission : submissions) {
    std::string name = file_name_for(submission.student.name);
    for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}", file_name_for(submission.student.name), number);
    files_.emplace_back(OutputFile(folder / (name + ".html"), web::page_file),
                        OutputFile(folder / (name + ".smemtrace"), model::trace_file));
    const Service service = submission.student.service;
    if (!upload_ && (service == Service::canvas || service == Service::moodle))
      upload_.emplace(folder / fmt::format("for-{}.zip", lower_case(name_of(service))),
                      upload_file);
  }
}

void FeedbackFolder::write(const runs::Runs& runs, const course::Lesson& lesson,
                           std::span<const grading::Grade> grades, const Job& job) const {
  Zipped uploads;
  for (std::size_t index = 0; index < grades.size(); ++index) {
    job.report(
        {"writing feedback", static_cast<double>(index) / static_cast<double>(grades.size())});
    const auto& [page_file, trace_file] = files_[index];
    const grading::Submission& submission = grades[index].submission;
    const grading::Student& student = submission.student;
    const grading::Verdict& verdict = *grades[index].verdict;
    const std::vector<model::Trace> traces =
        failed_run_of(runs, lesson, verdict, {.stop = job.stop});
    const std::string trace = traces.empty() ? "" : model::file_bytes(traces);
    if (!traces.empty()) {
      write_output(trace_file, trace);
    } else if (trace_file.occupied()) {
      std::filesystem::remove(trace_file.path());  // It is of an earlier answer.
    }
    std::string answer = normalise_text(submission.text);
    if (answer.find('\0') != std::string::npos) answer.clear();
    const std::string trace_name = traces.empty() ? "" : trace_file.path().filename();
    const std::string page = web::feedback_page(fmt::format("{}: {}", lesson.title, student.name),
                                                {lesson, verdict, answer, trace_name}, traces);
    write_output(page_file, page);
    if (student.service == Service::canvas)
      add_for_canvas(submission, with_comments(answer, verdict), page, uploads);
    if (student.service != Service::moodle) continue;
    // Moodle splits this at its underscores.
    const std::string folder = fmt::format("{}_{}_assignsubmission_file_/",
                                           replace_all(student.name, "_", " "), student.id);
    uploads[folder + "feedback.html"] = page;
    if (!traces.empty()) uploads[folder + trace_name] = trace;
  }
  if (!upload_) return;
  if (!uploads.empty()) {
    write_output(*upload_, grading::zip_of(uploads));
  } else if (upload_->occupied()) {
    std::filesystem::remove(upload_->path());
  }
}

}  // namespace smemlab::cli

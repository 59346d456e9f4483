#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "cli/json_report.h"
#include "grading/judge.h"
#include "support/output_file.h"

/// What `grade` writes. Each grade has a verdict.
namespace smemlab::cli {

extern const FileKind marks_table;
extern const FileKind gradescope_results;

/// Without control characters or line ends.
std::string one_line(std::string_view text);

std::string marks_csv(std::span<const grading::Grade> grades);

Json result_json(const grading::Grade& grade);

std::string gradescope_json(const grading::Verdict& verdict);

/// A page for each submission, and beside it the trace of the run that failed.
class FeedbackFolder {
 public:
  /// Throws an `Error` if a file can't be written there, as `OutputFile` does.
  FeedbackFolder(const std::filesystem::path& folder,
                 std::span<const grading::Submission> submissions);

  void write(const runs::Runs& runs, const course::Lesson& lesson,
             std::span<const grading::Grade> grades, const Job& job) const;

 private:
  std::vector<std::pair<OutputFile, OutputFile>> files_;  ///< the page and the trace
};

}  // namespace smemlab::cli

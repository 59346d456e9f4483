#pragma once

#include <span>

#include "grading/judge.h"
#include "support/output_file.h"

namespace smemlab::cli {

/// A page for each submission, and beside it the trace of the run that failed. For a download from
/// Canvas or Moodle, also the zip that they take back.
class FeedbackFolder {
 public:
  /// Throws an `Error` if a file can't be written there, as `OutputFile` does.
  FeedbackFolder(const std::filesystem::path& folder,
                 std::span<const grading::Submission> submissions);

  /// Each grade has a verdict.
  void write(const runs::Runs& runs, const course::Lesson& lesson,
             std::span<const grading::Grade> grades, const Job& job) const;

 private:
  std::vector<std::pair<OutputFile, OutputFile>> files_;  ///< the page and the trace
  std::optional<OutputFile> upload_;
};

}  // namespace smemlab::cli

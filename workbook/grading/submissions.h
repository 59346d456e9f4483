#pragma once

#include <span>

#include "grading/students.h"

namespace smemlab::grading {

inline constexpr std::size_t max_answer_bytes = std::size_t{64} * 1024;
inline constexpr const char* too_large_an_answer = "It is larger than 64 KB.";

struct Submission {
  std::filesystem::path file;  ///< within a zip: the zip's path, and then the entry's
  Student student;
  std::string text;
  std::string problem;  ///< why there is no text, as a sentence for the student
  std::string doubt;    ///< why only the lecturer can say which file is the answer
};

struct PassedOver {
  std::filesystem::path file;
  std::string reason;
};

struct Submissions {
  std::vector<Submission> answers;
  std::vector<PassedOver> passed_over;
};

/// One answer for each file that is named, and for each student in a folder or a zip
/// (docs/homework.md#a-class). `exercise` is the text of the kernel file that they were given.
/// Throws an `Error` for a folder or a zip that can't be read, is ambiguous, holds no answer or is
/// past a limit.
Submissions read_submissions(std::span<const std::filesystem::path> paths,
                             const std::string& exercise);

}  // namespace smemlab::grading

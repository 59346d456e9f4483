#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace smemlab::grading {

inline constexpr std::size_t max_answer_bytes = std::size_t{64} * 1024;
inline constexpr const char* too_large_an_answer = "It is larger than 64 KB.";

struct Submission {
  std::filesystem::path file;  ///< within a zip: the zip's path, and then the entry's
  std::string student;
  std::string text;
  std::string problem;  ///< why there is no text, as a sentence for the student
};

/// One for each file that is named, and for each `.cu` file in a folder or a zip
/// (docs/homework.md). A student who handed in only other files gets one with a `problem`. A zip is
/// read in memory. Throws an `Error` for a folder or a zip that can't be read, holds no answer or
/// is past a limit.
std::vector<Submission> read_submissions(std::span<const std::filesystem::path> paths);

}  // namespace smemlab::grading

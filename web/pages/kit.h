#pragma once

#include "course/lesson.h"
#include "model/script.h"

namespace smemlab::web {

/// What a browser needs to run a lesson. It has no hidden test, and of the solution only its
/// outputs and its counts of work.
struct Kit {
  course::Lesson lesson;                     ///< without its prose
  std::map<std::string, std::string> files;  ///< by their paths in the pack
  model::Scripts scripts;

  [[nodiscard]] std::string bytes() const;
  /// Puts the lesson's files below `root`.
  static Kit open(std::string_view bytes, const std::filesystem::path& root);
};

}  // namespace smemlab::web

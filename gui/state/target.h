#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/lesson.h"
#include "model/request.h"
#include "presentation/slide.h"

namespace smemlab::gui {

/// What to open, as the command line gives it.
struct Target {
  /// A lesson's id, a trace, a pack's folder, or a program's files. If empty, the last lesson.
  std::vector<std::string> names;

  /// A lecture, to present from its first slide in place of the names.
  std::filesystem::path playlist;

  // For a program.
  model::Sources sources;  ///< whose files are `names`
  std::vector<std::string> arguments;
  std::filesystem::path input_file;  ///< its standard input; if empty, it has none
  bool optimised = false;
  model::Expectations expectations;
  std::filesystem::path beside;          ///< another version of its first file; may be empty
  std::optional<std::string> kept_text;  ///< or else that file's text as the user kept it

  // For a lesson.
  std::vector<std::string> assignments;  ///< "radius=2"

  // For either.
  std::optional<model::Schedule> schedule;
  std::optional<std::uint64_t> seed;
};

using presentation::Overrides;

// Both throw an `Error` if the target has options of the other kind, or bad ones.
Overrides overrides_for(const course::Lesson& lesson, const Target& target);
model::Request request_for(const Target& target);

}  // namespace smemlab::gui

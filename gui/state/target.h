#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/lesson.h"
#include "model/request.h"

namespace smemlab::gui {

/// What to open, as the command line gives it.
struct Target {
  /// A lesson's id, a trace, a pack's folder, or a program's files. If empty, the last lesson.
  std::vector<std::string> names;

  // For a program.
  model::Sources sources;  ///< whose files are `names`
  std::vector<std::string> arguments;
  std::filesystem::path input_file;  ///< its standard input; if empty, it has none
  bool optimised = false;

  // For a lesson.
  std::vector<std::string> assignments;  ///< "radius=2"

  // For either.
  std::optional<model::Schedule> schedule;
  std::optional<std::uint64_t> seed;
};

/// Choices from the command line, which go before those of every scene.
struct Overrides {
  course::Values values;
  std::optional<model::Schedule> schedule;
  std::optional<std::uint64_t> seed;
};

// Both throw an `Error` if the target has options of the other kind, or bad ones.
Overrides overrides_for(const course::Lesson& lesson, const Target& target);
model::Request request_for(const Target& target);

}  // namespace smemlab::gui

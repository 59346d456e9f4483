#include "gui/state/target.h"

#include <algorithm>

#include "support/error.h"

namespace smemlab::gui {

Overrides overrides_for(const course::Lesson& lesson, const Target& target) {
  if (!target.sources.options().empty() || !target.arguments.empty() || target.optimised) {
    throw Error(
        "nvcc's flags, --launch, --optimised and the words after -- are for a program; a lesson "
        "takes --set");
  }
  return {parse_assignments(lesson, target.assignments), target.schedule, target.seed};
}

model::Request request_for(const Target& target) {
  if (!target.assignments.empty()) throw Error("--set is for a lesson; a program takes -D and --");
  if (!target.input_file.empty() && !std::filesystem::is_regular_file(target.input_file)) {
    throw Error("the program's input must be a file, and " + target.input_file.string() +
                " is none");
  }
  model::Sources sources = target.sources;
  sources.files.assign(target.names.begin(), target.names.end());
  return {.sources = std::move(sources),
          .arguments = target.arguments,
          .input_file = target.input_file,
          .expectations = target.expectations};
}

}  // namespace smemlab::gui

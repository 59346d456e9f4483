#include <fmt/format.h>

#include "authoring/hand_out.h"
#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/terminal.h"
#include "course/catalogue.h"
#include "course/store.h"
#include "support/files.h"
#include "support/output_file.h"

namespace smemlab::cli {

namespace {

bool is_text(std::string_view start) { return start.find('\0') == std::string_view::npos; }

bool is_kernel(std::string_view start) {
  return is_text(start) && start.find("__global__") != std::string_view::npos;
}

}  // namespace

int exercise(const Options& options) {
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  const course::Lesson& lesson = catalogue.at(options.targets.front());
  const course::Exercise& task = course::exercise_of(lesson);
  if (!options.folder.empty()) authoring::write_hand_out(lesson, options.folder);
  if (!options.autograder.empty()) authoring::write_autograder(lesson, options.autograder);
  if (!options.student_pack.empty())
    authoring::write_student_pack(live_runs(), lesson, options.student_pack, TerminalJob().job());
  for (const std::filesystem::path& folder :
       {options.folder, options.autograder, options.student_pack}) {
    if (!folder.empty())
      fmt::print(stderr, "Wrote {}. Its README.txt says how to use it.\n",
                 printable(folder.string()));
  }
  if (options.output.empty()) {
    if (options.folder.empty() && options.autograder.empty() && options.student_pack.empty())
      throw Error(
          "say where to write: -o KERNEL.cu, --folder DIR, --student-pack DIR or --autograder DIR");
    return status_success;
  }
  std::vector<std::filesystem::path> inputs{lesson.file()};
  for (const course::Stage* stage : lesson.all_stages()) {
    inputs.insert(inputs.end(), {lesson.root / stage->kernel, lesson.root / stage->host,
                                 course::EditStore().draft(stage->kernel).path()});
  }
  const OutputFile output(
      options.output,
      {"a kernel's source", ".cu", is_named_as_source(options.output) ? is_text : is_kernel,
       Replace::never},
      inputs);
  const course::Edits edits = options.original ? course::Edits{} : course::EditStore().load(lesson);
  const auto answer = edits.find(task.faulty.kernel);
  const bool answered = answer != edits.end();
  const std::string text = answered ? answer->second : lesson.source(task.faulty.kernel);

  write_output(output, text);
  fmt::print(stderr, "{}\n\nWrote {} to {}.\n", printable(plain_text(task.task)),
             answered ? "your answer" : "the exercise", printable(options.output.string()));
  return status_success;
}

}  // namespace smemlab::cli

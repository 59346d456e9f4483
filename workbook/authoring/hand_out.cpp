#include "authoring/hand_out.h"

#include <fmt/format.h>

#include <map>
#include <random>

#include "course/stage_run.h"
#include "source/includes.h"
#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/text.h"

namespace smemlab::authoring {
namespace fs = std::filesystem;
namespace {

using FolderContents = std::map<fs::path, std::string>;

/// A file of the pack, with the pack's headers that it includes.
void add_source(const course::Lesson& lesson, const fs::path& file, FolderContents& files) {
  if (files.contains(file)) return;
  const std::string& text = files[file] = lesson.source(file);
  for (const source::Include& include : source::find_includes(source::Tokens(text))) {
    const fs::path header = (file.parent_path() / include.name).lexically_normal();
    std::error_code ignored;
    if (!include.quoted || !fs::is_regular_file(lesson.root / header, ignored)) continue;
    if (header.is_absolute() || *header.begin() == "..")
      throw Error(
          fmt::format("{} includes {}, which is outside its pack", file.string(), include.name));
    add_source(lesson, header, files);
  }
}

void write_folder(const fs::path& folder, const FolderContents& files) {
  std::error_code ignored;
  if (fs::exists(folder, ignored) &&
      (!fs::is_directory(folder, ignored) || !fs::is_empty(folder, ignored))) {
    throw Error(folder.string() + " is there already: name a new or an empty folder");
  }
  for (const auto& [name, bytes] : files) {
    write_file(folder / name, bytes);
    if (bytes.starts_with("#!"))
      fs::permissions(folder / name,
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
  }
}

/// Builds and runs one test, as lines of a Makefile.
std::string recipe(const course::Lesson& lesson, const course::ExerciseTest& test) {
  const course::Stage& stage = lesson.exercise->faulty;
  const model::Request request =
      stage_request(lesson, {.stage = stage.id, .overrides = test.values});
  std::vector<std::string> build{"-lineinfo",     "-I" + stage.kernel.parent_path().string(),
                                 "--pre-include", "answer.cu",
                                 stage.host,      "-o",
                                 "check"};
  std::ranges::copy(request.device_code->options(), std::back_inserter(build));
  // Those options leave out smemlab's default, which need not be nvcc's.
  if (lesson.architecture == model::default_architecture)
    build.push_back(fmt::format("-arch=sm_{}", lesson.architecture));
  std::vector<std::string> run = request.arguments;
  run.insert(run.begin(), "./check");
  return fmt::format("\t$(NVCC) {}\n\t{}\n", replace_all(shell_line(build), "$", "$$"),
                     replace_all(shell_line(run), "$", "$$"));
}

}  // namespace

void write_hand_out(const course::Lesson& lesson, const fs::path& folder) {
  const course::Exercise& exercise = exercise_of(lesson);
  FolderContents files;
  add_source(lesson, exercise.faulty.host, files);
  add_source(lesson, exercise.faulty.kernel, files);
  files["answer.cu"] = files.extract(exercise.faulty.kernel).mapped();
  if (files.contains(exercise.solution.kernel))
    throw Error("the exercise includes its solution, so it can't be handed out");
  std::string& makefile = files["Makefile"] = "NVCC ?= nvcc\n\n.PHONY: test\ntest:\n";
  for (const course::ExerciseTest& test : exercise.tests) {
    if (!test.hidden) makefile += recipe(lesson, test);
  }
  files["README.txt"] = fmt::format(
      "{}\n\n{}\n\nChange answer.cu, and hand in only that file. `make` builds it with nvcc and "
      "runs it on your GPU.\n"
      "That tests only the output: a race fails the exercise even where the output is right.\n",
      lesson.title, plain_text(exercise.task));
  write_folder(folder, files);
}

void write_autograder(const course::Lesson& lesson, const fs::path& folder) {
  std::ignore = exercise_of(lesson);
  FolderContents pack;
  for (const course::Stage* stage : lesson.all_stages()) {
    for (const fs::path& file : {stage->kernel, stage->host}) add_source(lesson, file, pack);
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(lesson.file().parent_path())) {
    if (entry.is_regular_file())
      pack[fs::path("lessons") / lesson.id / entry.path().filename()] = read_file(entry);
  }
  FolderContents files{{"lesson", lesson.id + "\n"},
                       {"seed", fmt::format("{}\n", std::random_device()())}};
  for (const auto& [name, bytes] : pack) files["pack" / name] = bytes;
  for (const char* name : {"README.txt", "run_autograder", "setup.sh"})
    files[name] = read_file(share_folder() / "assets" / "autograder" / name);
  write_folder(folder, files);
}

}  // namespace smemlab::authoring

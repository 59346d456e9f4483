#include "authoring/hand_out.h"

#include <fmt/format.h>

#include <random>

#include "authoring/new_pack.h"
#include "course/stage_run.h"
#include "course/student_copy.h"
#include "grading/judge.h"
#include "model/stream.h"
#include "runs/recorded_runs.h"
#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/text.h"

namespace smemlab::authoring {
namespace fs = std::filesystem;
namespace {

/// A file of the pack, with the pack's headers that it includes.
void add_source(const course::Lesson& lesson, const fs::path& file, FolderContents& files) {
  for (auto& [name, text] : lesson.sources(file)) {
    if (name.is_absolute() || *name.begin() == "..")
      throw Error(
          fmt::format("{} includes {}, which is outside its pack", file.string(), name.string()));
    files[name] = std::move(text);
  }
}

/// So that plain nvcc refuses the changes that the judge does. Empty if there are none.
std::string constants_header(const course::Exercise& exercise) {
  std::string text;
  for (const auto& [name, value] : exercise.fixed_definitions) {
    if (!value.empty())
      text += fmt::format(
          "static_assert({0} == {1}, \"the host program depends on {0}, so it must stay {1}\");\n",
          name, value);
  }
  return text;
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
  if (!constants_header(*lesson.exercise).empty())
    build.insert(build.end(), {"--pre-include", "constants.h"});
  std::ranges::copy(request.device_code->options(), std::back_inserter(build));
  for (const std::string& define : request.sources.defines) {
    if (define.starts_with("TEST_")) build.push_back("-D" + define);
  }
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
  if (const std::string header = constants_header(exercise); !header.empty())
    files["constants.h"] = header;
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

void write_student_pack(const runs::Runs& runs, const course::Lesson& lesson,
                        const fs::path& folder, const Job& job) {
  const course::Exercise& exercise = exercise_of(lesson);
  FolderContents files;
  for (const course::Stage* stage : lesson.all_stages()) {
    if (stage == &exercise.solution) continue;
    for (const fs::path& file : {stage->kernel, stage->host}) add_source(lesson, file, files);
  }
  if (files.contains(exercise.solution.kernel))
    throw Error("the lesson shows or includes its solution, so it can't be handed out");
  files[exercise.solution.kernel] = "";
  const fs::path own = fs::path("lessons") / lesson.id;
  const std::string& text = files[own / "lesson.md"] =
      course::text_for_students(lesson, grading::solution_work(runs, lesson, job));
  for (const fs::directory_entry& entry : fs::directory_iterator(lesson.root / own)) {
    const fs::path name = entry.path().filename();
    if (lower_case(name.extension().string()) == ".png" && text.find(name) != std::string::npos)
      files[own / name] = read_file(entry);
  }
  std::error_code ignored;
  if (const fs::path glossary = "lessons/glossary.toml";
      fs::exists(lesson.root / glossary, ignored))
    files[glossary] = read_file(lesson.root / glossary);
  for (const model::Engine engine : {model::Engine::gpu, model::Engine::sim}) {
    const fs::path recording = runs::recording_file(lesson.root, lesson.id, engine);
    if (!fs::exists(recording, ignored)) continue;
    std::vector<model::Trace> traces = model::load(recording);
    std::erase_if(traces,
                  [&](const model::Trace& trace) { return trace.label == exercise.solution.id; });
    if (!traces.empty())
      files[recording.lexically_relative(lesson.root)] = model::file_bytes(traces);
  }
  files["README.txt"] = fmt::format(
      "{0}\n\n{1}\n\nIn this folder:\n\n"
      "  smemlab {2} --pack .    opens the exercise\n"
      "  smemlab exercise {2} --pack . -o answer.cu    writes your answer, to hand in\n"
      "  smemlab grade {2} answer.cu --pack .    judges that file\n\n"
      "The marking may use further tests.\n",
      lesson.title, plain_text(exercise.task), lesson.id);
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

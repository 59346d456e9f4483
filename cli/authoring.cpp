#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "authoring/mutants.h"
#include "authoring/new_pack.h"
#include "authoring/new_task.h"
#include "authoring/prebuild.h"
#include "authoring/record.h"
#include "authoring/verify.h"
#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "grading/reasons.h"
#include "support/folders.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using course::Catalogue;
using course::Lesson;
using course::Mistake;

/// The packs' lessons, or the built-in ones if there is no pack; of those, `ids` if any are given.
Catalogue choose_lessons(std::vector<std::filesystem::path> packs,
                         const std::vector<std::string>& ids) {
  if (packs.empty()) packs = {share_folder()};
  Catalogue all;
  for (const std::filesystem::path& root : packs) all.add(course::load_pack(root));
  if (all.lessons.empty() && all.mistakes.empty()) {
    throw Error(fmt::format("{} has no lessons", packs.front().string()));
  }
  for (const std::string& id : ids) {
    if (std::ranges::count(all.mistakes, id, &Mistake::lesson) == 0) std::ignore = all.at(id);
  }
  const auto unwanted = [&](const std::string& id) {
    return !ids.empty() && std::ranges::count(ids, id) == 0;
  };
  std::erase_if(all.lessons, [&](const Lesson& lesson) { return unwanted(lesson.id); });
  std::erase_if(all.mistakes, [&](const Mistake& mistake) { return unwanted(mistake.lesson); });
  return all;
}

Json list_of(const std::vector<Mistake>& mistakes, const std::string& lesson) {
  Json list = Json::array();
  for (const Mistake& mistake : mistakes) {
    if (mistake.lesson == lesson)
      list.push_back(
          {{"file", mistake.file.string()}, {"line", mistake.line}, {"message", mistake.message}});
  }
  return list;
}

void print_mistakes_as_json(const std::vector<std::string>& ids,
                            const std::vector<Mistake>& mistakes,
                            const std::vector<Mistake>& notes) {
  Json lessons = Json::array();
  for (const std::string& id : ids) {
    lessons.push_back({{"id", id},
                       {"passed", list_of(mistakes, id).empty()},
                       {"mistakes", list_of(mistakes, id)},
                       {"notes", list_of(notes, id)}});
  }
  print_json({{"lessons", lessons}});
}

void print_mistakes(const std::vector<std::string>& ids, const std::vector<Mistake>& mistakes,
                    const std::vector<Mistake>& notes) {
  for (const std::string& id : ids) {
    const bool passed = std::ranges::count(mistakes, id, &Mistake::lesson) == 0;
    fmt::print("{}  {}\n", pass_or_fail(passed), printable(id));
    for (const Mistake& mistake : mistakes) {
      if (mistake.lesson == id) fmt::print("{}\n", printable(mistake.text()));
    }
    for (const Mistake& note : notes) {
      if (note.lesson == id) fmt::print("note: {}\n", printable(note.text()));
    }
  }
  fmt::print("\n{} in {}, on the simulator\n", counted(mistakes.size(), "mistake"),
             counted(ids.size(), "lesson"));
}

void print_new_task(const authoring::NewTask& task) {
  const Lesson& lesson = task.lesson;
  const course::Exercise& exercise = exercise_of(lesson);
  const auto row = [](std::string_view label, const std::string& text) {
    fmt::print("{:<12}{}\n", label, printable(text));
  };
  row("The task:", lesson.file());
  row("To write:", lesson.root / exercise.faulty.kernel);
  row("Solution:", lesson.root / exercise.solution.kernel);
  row("Host:", lesson.root / exercise.faulty.host);
  for (const course::ExerciseTest& test : exercise.tests)
    row(test.hidden ? "Hidden:" : "Test:",
        test.values.empty() ? "the program as it is; no size was found that could change"
                            : grading::name_of_test(test.values));
  for (const model::Expectation& each : exercise.expected)
    row("Right if:", fmt::format("`{}` equals the host's `{}`", each.output, each.reference));
  row("Right if:", "the program exits with 0");
  const std::string folder = shell_line(std::array{lesson.root.string()});
  if (task.has_dull_inputs) {
    row("Warning:",
        "the inputs are all alike, so an answer that reads the wrong one passes. Fill them with "
        "rand() in your program, and make the task again");
  } else if (!exercise.seeded) {
    row("Note:", "the program doesn't use rand(), so `grade --seed` won't change its inputs");
  }
  fmt::print("\nSay in the task what the kernel must do. Students will see the host program.\n\n");
  row("Open it:", fmt::format("smemlab {} --pack {}", lesson.id, folder));
  row("Prove it:", "smemlab verify " + folder);
  row("Hand out:",
      fmt::format("smemlab exercise {} --pack {} --student-pack DIR", lesson.id, folder));
}

}  // namespace

int new_pack(const Options& options) {
  const std::string& root = options.targets.front();
  if (!options.task.empty()) {
    print_new_task(authoring::write_new_task(live_runs(), options.task, options.program_arguments,
                                             root, TerminalJob().job()));
    return status_success;
  }
  for (const std::filesystem::path& file : authoring::write_new_pack(root)) {
    fmt::print("{}\n", printable(file.string()));
  }
  const std::string folder = printable(shell_line(std::array{root}));
  fmt::print("\nOpen it:   smemlab my-lesson --pack {0}\nProve it:  smemlab verify {0}\n", folder);
  return status_success;
}

int verify(const Options& options) {
  std::vector<std::filesystem::path> packs = options.packs;
  packs.insert(packs.end(), options.targets.begin(), options.targets.end());
  const Catalogue chosen = choose_lessons(packs, options.lessons);
  std::vector<Mistake> mistakes =
      authoring::verify(live_runs(), chosen.lessons, options.settings, TerminalJob().job());
  mistakes.insert(mistakes.end(), chosen.mistakes.begin(), chosen.mistakes.end());

  std::vector<std::string> ids;
  ids.reserve(chosen.lessons.size());
  for (const Lesson& lesson : chosen.lessons) ids.push_back(lesson.id);
  for (const Mistake& mistake : chosen.mistakes) {
    if (std::ranges::count(ids, mistake.lesson) == 0) ids.push_back(mistake.lesson);
  }
  std::vector<Lesson> sound = chosen.lessons;
  std::erase_if(sound, [&](const Lesson& lesson) {
    return std::ranges::count(mistakes, lesson.id, &Mistake::lesson) != 0;
  });
  std::vector<Mistake> notes = authoring::notes_on_definitions(sound);
  std::ranges::copy(
      authoring::passing_mutants(live_runs(), sound, options.settings, TerminalJob().job()),
      std::back_inserter(notes));
  (options.json ? print_mistakes_as_json : print_mistakes)(ids, mistakes, notes);
  return mistakes.empty() ? status_success : status_failed;
}

int record(const Options& options) {
  const Catalogue chosen = choose_lessons(options.packs, options.targets);
  std::vector<std::string> failures = authoring::record(live_runs(), chosen.lessons, options.output,
                                                        options.settings, TerminalJob().job());
  for (const Mistake& mistake : chosen.mistakes) failures.push_back(mistake.text());
  for (const std::string& failure : failures) print_error(failure);
  if (!failures.empty()) throw Error("those lessons were not recorded; any others were");
  fmt::print("Recorded {}.\n", counted(chosen.lessons.size(), "lesson"));
  return status_success;
}

int prebuild(const Options& options) {
  authoring::build_lessons(installing_runs(), course::load_catalogue().lessons,
                           options.settings.jobs, TerminalJob().job());
  return status_success;
}

}  // namespace smemlab::cli

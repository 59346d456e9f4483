#pragma once

#include <filesystem>

#include "course/lesson.h"
#include "runs/runs.h"

namespace smemlab::authoring {

struct NewTask {
  course::Lesson lesson;
  bool has_dull_inputs = false;  ///< so alike that reading the wrong one does no harm
};

/// Adds a lesson that is only an exercise to the pack at `root`, made of a working program
/// (docs/homework.md#from-a-lab-to-an-exercise). Throws an `Error`, before it writes anything, if
/// the program is wrong, can't tell a wrong answer, or has its lesson there already.
NewTask write_new_task(const runs::Runs& runs, const std::filesystem::path& lab,
                       const std::vector<std::string>& arguments, const std::filesystem::path& root,
                       const Job& job);

}  // namespace smemlab::authoring

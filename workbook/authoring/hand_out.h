#pragma once

#include <filesystem>

#include "course/lesson.h"
#include "runs/runs.h"

/// Folders made of a lesson's exercise. All throw an `Error` unless the folder is new or empty.
namespace smemlab::authoring {

/// The kernel to write, its host program and a Makefile: no solution, and no hidden test.
void write_hand_out(const course::Lesson& lesson, const std::filesystem::path& folder);

/// The lesson as a pack that judges alike, without the solution, the hidden tests and the notes.
void write_student_pack(const runs::Runs& runs, const course::Lesson& lesson,
                        const std::filesystem::path& folder, const Job& job);

/// Gradescope's two scripts, the whole lesson, and a new secret seed.
void write_autograder(const course::Lesson& lesson, const std::filesystem::path& folder);

}  // namespace smemlab::authoring

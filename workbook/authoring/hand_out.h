#pragma once

#include <filesystem>

#include "course/lesson.h"

/// Folders made of a lesson's exercise. Both throw an `Error` unless the folder is new or empty.
namespace smemlab::authoring {

/// The kernel to write, its host program and a Makefile: no solution, and no hidden test.
void write_hand_out(const course::Lesson& lesson, const std::filesystem::path& folder);

/// Gradescope's two scripts, the whole lesson, and a new secret seed.
void write_autograder(const course::Lesson& lesson, const std::filesystem::path& folder);

}  // namespace smemlab::authoring

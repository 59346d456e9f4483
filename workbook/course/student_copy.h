#pragma once

#include "course/lesson.h"

namespace smemlab::course {

/// The `lesson.md` of a lesson that has an exercise, without its hidden tests, its solution's text,
/// its speaker notes and its comments. It has `work` in place of the solution.
std::string text_for_students(const Lesson& lesson, const std::optional<SolutionWork>& work);

}  // namespace smemlab::course

#pragma once

#include <string>

#include "course/lesson.h"

/// A lesson that is already read, for where there is no Markdown library. It has all that runs and
/// pictures depend on, and neither its prose nor its `root`.
namespace smemlab::course {

std::string outline_of(const Lesson& lesson);
Lesson lesson_from_outline(const std::string& outline);

}  // namespace smemlab::course

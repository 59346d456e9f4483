#pragma once

#include <vector>

#include "course/lesson.h"

namespace smemlab::authoring {

/// The parameters' values with which a clean stage is tried: each parameter over its range, and
/// then the corners, where all are at an end.
std::vector<course::Values> sweep(const course::Lesson& lesson, const course::Stage& stage);

}  // namespace smemlab::authoring

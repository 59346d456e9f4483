#pragma once

#include <vector>

#include "workbook/lesson.h"

namespace smemlab::workbook {

/// The parameters' values with which a clean stage is tried: each parameter over its range, and
/// then the corners, where all are at an end.
std::vector<Values> sweep(const Lesson& lesson, const Stage& stage);

}  // namespace smemlab::workbook

#pragma once

#include <gtest/gtest.h>

#include "course/catalogue.h"
#include "support/text.h"

/// For a test that runs once for each built-in lesson.
namespace smemlab::test {

inline std::vector<std::string> lesson_ids() {
  std::vector<std::string> ids;
  for (const course::Lesson& lesson : course::load_catalogue().lessons) ids.push_back(lesson.id);
  return ids;
}

inline std::string name_of_lesson(const testing::TestParamInfo<std::string>& lesson) {
  return replace_all(lesson.param, "-", "_");
}

}  // namespace smemlab::test

#include <gmock/gmock.h>

#include "course/catalogue.h"
#include "course/stage_run.h"
#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

Latitude latitude_of(const std::string& id) {
  return {.outputs = id == "task-softmax" || id == "task-attention" || id == "occupancy",
          .work = id == "variable-shadowing" || id == "struct-members" ? 0.5
                  : id == "pointer-offsets"                            ? 0.1
                                                                       : 0};
}

TEST(Lessons, EveryStageAgreesWithNvidias) {
  for (const course::Lesson& lesson : course::load_catalogue().lessons) {
    for (const course::Stage* stage : lesson.all_stages()) {
      SCOPED_TRACE(stage->kernel);
      const bool is_exercise = lesson.exercise && (stage == &lesson.exercise->faulty ||
                                                   stage == &lesson.exercise->solution);
      const model::Request request = course::stage_request(
          lesson,
          {stage->id, is_exercise ? lesson.exercise->tests.at(0).values : course::Values()});
      if (stage->compile_error.empty()) {
        EXPECT_NO_THROW(expect_agreement(request, latitude_of(lesson.id)));
      } else {
        EXPECT_THROW(run_with(Compiler::clang, request), model::CompileError);
      }
    }
  }
}

}  // namespace
}  // namespace smemlab::test

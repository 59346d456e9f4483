// The lessons' steps, from their kits as WebAssembly, and from their host programs natively.
#include <gmock/gmock.h>

#include "authoring/mutants.h"
#include "pages/kit_writer.h"
#include "support/platform.h"
#include "tests/common/lesson_ids.h"
#include "tests/common/local_runs.h"
#include "tests/common/pretended_machine.h"
#include "tests/wasm/engine.h"
#include "toolchain/toolkit.h"

namespace smemlab::test {
namespace {

using nlohmann::json;

const model::Settings on_simulator{.engine = model::Engine::sim};

/// As the step opens; and with the last values on offer, under the next schedule in turn.
void add_requests(const presentation::Slide& slide, std::size_t index, const web::Choices& choices,
                  json& requests) {
  json request{{"action", "run"}, {"section", index}};
  requests.push_back(request);
  for (const auto& [name, values] : choices)
    request["set"].push_back(fmt::format("{}={}", name, values.back()));
  const auto schedule = static_cast<std::size_t>(slide.scene.schedule) + 1 + (index % 2);
  request["schedule"] = model::schedule_names.at(schedule % model::schedule_names.size());
  requests.push_back(request);
}

class BuiltInLessonAsWasm : public testing::TestWithParam<std::string> {
 protected:
  const course::Catalogue catalogue_ = course::load_catalogue();
  const course::Lesson& lesson_ = catalogue_.at(GetParam());
  const Job job_;
  web::KitWriter writer_{local_runs, lesson_, job_};
};

TEST_P(BuiltInLessonAsWasm, HasTheSameFindingsAndOutputs) {
  json requests = json::array();
  for (std::size_t index = 0;
       index < presentation::slide_count(lesson_) - (lesson_.exercise ? 1 : 0); ++index) {
    const presentation::Slide slide = presentation::slide_of(lesson_, index);
    if (const auto choices = writer_.add_step(slide))
      add_requests(slide, index, *choices, requests);
  }
  for (const std::string& path :
       {lesson_.root.string(), toolchain::find_toolkit().headers.string()})
    EXPECT_EQ(writer_.kit().bytes().find(path), std::string::npos) << path;
  const std::vector<Worked> replies = work_as_wasm(&writer_.kit(), requests);
  for (std::size_t index = 0; index < requests.size(); ++index) {
    SCOPED_TRACE(requests[index].dump());
    const Worked& ours = replies.at(index);
    ASSERT_FALSE(ours.fields.contains("error")) << ours.fields;
    const Worked native =
        worked(web::run_step(local_runs, lesson_, requests[index], on_simulator, {}));
    ASSERT_EQ(ours.runs.size(), native.runs.size());
    for (std::size_t side = 0; side < native.runs.size(); ++side) {
      EXPECT_EQ(findings_of(ours.runs[side]), findings_of(native.runs[side]));
      EXPECT_EQ(outputs_of(ours.runs[side]), outputs_of(native.runs[side]));
      EXPECT_EQ(ours.runs[side].passed(), native.runs[side].passed());
    }
    // As the step opens, the host's own words are known too.
    if (index % 2 == 0) {
      EXPECT_EQ(ours.fields["stages"], native.fields["stages"]);
    }
  }
}

TEST_P(BuiltInLessonAsWasm, JudgesItsExerciseOrSaysWhyNot) {
  if (!lesson_.exercise) return;
  const bool is_judged = writer_.add_exercise().empty();
  ASSERT_EQ(is_judged, lesson_.id != "swizzle" && lesson_.id != "task-fast-product");
  if (!is_judged) return;
  const course::Exercise& exercise = *lesson_.exercise;
  const std::string solution = lesson_.source(exercise.solution.kernel);
  const web::Kit& kit = writer_.kit();
  EXPECT_EQ(std::ranges::count(kit.lesson.exercise->tests, true, &course::ExerciseTest::hidden), 0);
  if (std::ranges::count(lesson_.stages, exercise.solution.kernel, &course::Stage::kernel) == 0) {
    EXPECT_EQ(kit.bytes().find(solution), std::string::npos);
  }

  // The comment has the shipped kernel compiled in the browser too.
  std::vector<std::string> answers{solution, lesson_.source(exercise.faulty.kernel) + "// mine\n"};
  const std::vector<authoring::Mutant> mutants = authoring::mutants_of(solution);
  const std::size_t stride =
      platform::variable("SMEMLAB_ALL_MUTANTS").empty() ? (mutants.size() / 2) + 1 : 1;
  for (std::size_t index = 0; index < mutants.size(); index += stride)
    answers.push_back(mutants[index].source);
  json requests;
  for (const std::string& answer : answers)
    requests.push_back({{"action", "check"}, {"answer", answer}});
  const std::vector<Worked> replies = work_as_wasm(&kit, requests);

  course::Lesson visible = lesson_;
  std::erase_if(visible.exercise->tests, std::mem_fn(&course::ExerciseTest::hidden));
  const grading::Marker marker = grading::marker_for(local_runs, visible, on_simulator);
  for (std::size_t index = 0; index < answers.size(); ++index) {
    SCOPED_TRACE(answers[index]);
    const json& ours = replies[index].fields;
    ASSERT_FALSE(ours.contains("error")) << ours;
    const grading::Verdict native = marker(answers[index], {});
    EXPECT_EQ(ours["passed"], native.passed) << ours["verdict"] << native.reason;
    if (native.finding) {
      EXPECT_THAT(ours["verdict"].get<std::string>(),
                  testing::HasSubstr(std::string(name(*native.finding))));
    }
    EXPECT_EQ(replies[index].runs.size(), native.failed_run ? 1 : 0);
  }
  EXPECT_EQ(replies[0].fields["passed"], true);
  EXPECT_EQ(replies[1].fields["passed"], false);
}

TEST(Kits, JudgeNoExerciseWhoseHostHasARuleOfItsOwn) {
  course::Lesson lesson = course::load_catalogue().at("task-dot");
  PretendedMachine silent;
  silent.make = [](const model::Request& request, const Job& job) {
    model::Trace trace = local_runs.run(request, job).so_far();
    trace.outcome.standard_output.clear();
    return trace;
  };
  const Job job;
  EXPECT_THAT(web::KitWriter(silent, lesson, job).add_exercise(),
              testing::HasSubstr("its own rule"));
  lesson.exercise->tolerance = 0;
  EXPECT_EQ(web::KitWriter(silent, lesson, job).add_exercise(), "");
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltInLessonAsWasm, testing::ValuesIn(lesson_ids()),
                         name_of_lesson);

}  // namespace
}  // namespace smemlab::test

#include <fmt/format.h>

#include <cstring>
#include <set>

#include "authoring/verify.h"
#include "course/recorded_stages.h"
#include "model/values.h"
#include "replay/block_state.h"
#include "replay/find.h"
#include "runs/recorded_runs.h"
#include "tests/common/lesson_ids.h"
#include "tests/common/local_runs.h"
#include "tests/course/pack.h"

namespace smemlab::course {
namespace {
using namespace testing;

/// "race kernels/scan-races/buggy.cu:9" for each line of each finding.
std::set<std::string> places(const model::Trace& trace) {
  std::set<std::string> found;
  for (const model::Finding& finding : trace.findings) {
    for (const model::Location& place : finding.locations) {
      found.insert(fmt::format("{} {}:{}", name(finding.kind), trace.program.files[place.file].path,
                               place.line));
    }
  }
  return found;
}

/// For each barrier and the end, each written byte that is not padding, by array and offset.
std::vector<std::map<std::string, int>> contents(const model::Trace& trace,
                                                 const model::Block& block) {
  const model::Launch& launch = *trace.launch(block.launch);
  replay::BlockState state(block, launch.shared_bytes);
  std::vector<std::map<std::string, int>> all;
  for (const model::Snapshot& snapshot : block.activity.snapshots) {
    state.seek({snapshot.position});
    auto& bytes = all.emplace_back();
    for (const model::Placement& placement : launch.placements) {
      const model::SharedArray& array = trace.program.arrays[placement.array];
      for (std::uint32_t i = 0; i < placement.size; ++i) {
        if (!state.written({placement.offset + i, 1}) || is_padding(trace.program, array.type, i))
          continue;
        bytes[fmt::format("{}+{}", array.name, i)] = snapshot.bytes[placement.offset + i];
      }
    }
  }
  return all;
}

void expect_same_contents(const model::Trace& simulated, const model::Trace& recorded) {
  if (recorded.lesson != "occupancy") {  // which prints what it learns of the device
    EXPECT_EQ(simulated.outcome.standard_output, recorded.outcome.standard_output);
  }
  EXPECT_EQ(simulated.coverage.shared_accesses, recorded.coverage.shared_accesses);
  std::size_t compared = 0;
  for (const model::Block& real : recorded.blocks) {
    const model::Block* own = simulated.block(real.launch, real.index);
    if (own == nullptr) continue;
    ++compared;
    EXPECT_EQ(contents(simulated, *own), contents(recorded, real))
        << "launch " << real.launch << ", block " << real.index;
  }
  EXPECT_EQ(compared > 0, !simulated.blocks.empty());
}

const runs::RecordedRuns recordings;

const model::Trace* find_recorded(const Lesson& lesson, const StageRun& run) {
  return recordings.find(stage_request(lesson, run)).get();
}

class BuiltInLesson : public TestWithParam<std::string> {
 protected:
  const Lesson lesson = load_catalogue().at(GetParam());
};

TEST_P(BuiltInLesson, Verifies) {
  EXPECT_THAT(test::texts(authoring::verify(test::local_runs, {lesson}, {})), IsEmpty());
}

TEST_P(BuiltInLesson, HasAFreshRecordingThatTheSimulatorAgreesWith) {
  for (StageRun run : recorded_stages(lesson)) {
    SCOPED_TRACE(run.stage + " " + PrintToString(run.values));
    const model::Trace* recorded = find_recorded(lesson, run);
    ASSERT_NE(recorded, nullptr) << "run `smemlab record " << lesson.id << "` on a GPU";
    EXPECT_EQ(recorded->provenance.engine, "gpu");
    EXPECT_TRUE(recorded->plain_outcome);
    for (const model::SourceFile& file : recorded->program.files) {
      EXPECT_THAT(file.path, AnyOf(StartsWith("kernels/"), StartsWith("lessons/")));
    }
    run.settings.engine = model::Engine::sim;
    const model::Trace simulated = test::local_runs.run(stage_request(lesson, run)).trace();
    if (recorded->has(model::Problem::Kind::program_failed)) {  // a fault ends a GPU's run early
      EXPECT_THAT(places(*recorded), IsSubsetOf(places(simulated)));
    } else {
      EXPECT_EQ(places(simulated), places(*recorded));
    }
    if (lesson.stage(run.stage).clean) expect_same_contents(simulated, *recorded);
  }
  for (const std::string& stage :
       lesson.timing ? lesson.timing->stages : std::vector<std::string>{}) {
    EXPECT_GE(find_recorded(lesson, {stage})->timings.size(), lesson.timing->values.size());
  }
}

TEST_P(BuiltInLesson, EveryStepFindsItsMomentOnTheRecording) {
  for (const Step& step : lesson.steps) {
    const SceneSpec& scene = step.scene;
    for (const auto& [stage, moment] :
         {std::pair(scene.left, scene.moment), std::pair(scene.right, scene.right_moment)}) {
      if (scene.needs_simulator || stage.empty() || moment.empty() ||
          !lesson.stage(stage).compile_error.empty()) {
        continue;
      }
      const model::Trace* recorded = find_recorded(lesson, {stage, scene.values});
      ASSERT_NE(recorded, nullptr) << step.title;
      EXPECT_TRUE(replay::find_moment(*recorded, moment)) << step.title << ": " << moment;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Course, BuiltInLesson, ValuesIn(test::lesson_ids()), test::name_of_lesson);

TEST(Course, StartsWithATourAndHasWholeLessons) {
  const Catalogue course = load_catalogue();
  EXPECT_THAT(test::texts(course.mistakes), IsEmpty());
  ASSERT_GE(course.lessons.size(), 14);
  EXPECT_TRUE(course.lessons.front().tour);
  for (const Lesson& lesson : course.lessons) {
    EXPECT_THAT(lesson.part, Not(IsEmpty())) << lesson.id;
    EXPECT_TRUE(!lesson.exercise || (lesson.exercise->seeded && !lesson.exercise->budget.empty()))
        << lesson.id;
    if (lesson.id.starts_with("task-")) continue;
    EXPECT_THAT(lesson.steps, SizeIs(Ge(4))) << lesson.id;
    EXPECT_THAT(lesson.steps, Contains(Field(&Step::question, Ne(std::nullopt)))) << lesson.id;
  }
}

TEST(Course, TheStaleRecordingHoldsTheMarkersThatTheHardwareLeft) {
  const Lesson lesson = load_catalogue().at("stale-shared-memory");
  const model::Trace* trace = find_recorded(lesson, {"buggy"});
  ASSERT_NE(trace, nullptr);
  const std::vector<std::uint8_t>& left = trace->block(0, 0)->activity.snapshots.back().bytes;
  const std::vector<std::uint8_t>& found = trace->block(1, 0)->activity.snapshots.front().bytes;
  EXPECT_EQ(found, left);
  std::vector<int> cells(found.size() / sizeof(int));
  std::memcpy(cells.data(), found.data(), cells.size() * sizeof(int));
  EXPECT_THAT(cells, Contains(lesson.parameter("marker").initial));
}

}  // namespace
}  // namespace smemlab::course

#include <gmock/gmock.h>

#include "gui/state/session.h"
#include "gui/state/verdict.h"
#include "support/files.h"
#include "workbook/recording.h"

// The window's state on a machine that can run nothing, over the built-in lessons.
namespace smemlab::gui {
namespace {

using testing::HasSubstr;

class NoToolkit : public testing::Test {
 protected:
  /// Work that was started would show as progress, since nothing here calls `update`.
  void expect_page_from_recordings() {
    EXPECT_FALSE(session.progress());
    EXPECT_FALSE(session.bench.playback.scene_missed());
    EXPECT_THAT(session.notices.all(), testing::IsEmpty());
    ASSERT_THAT(session.bench.columns(), testing::Not(testing::IsEmpty()));
    for (const Column& column : session.bench.columns()) expect_recorded(column);
  }

  void expect_recorded(const Column& column) const {
    if (!column.plan.expected_error.empty()) {
      EXPECT_EQ(verdict_of(column).text, "does not compile");
      return;
    }
    ASSERT_NE(column.trace, nullptr) << column.plan.name;
    const workbook::Scene& scene = session.visit->scene();
    const trace::Provenance& made = column.trace->provenance;
    EXPECT_TRUE(made.recorded);
    if (scene.needs_simulator) {
      EXPECT_EQ(made.schedule, name(scene.schedule)) << "run `smemlab record --schedules-only`";
    }
  }

  TemporaryFolder data;
  Session session{{.machine = {.no_toolkit = "no nvcc"}, .data = data.path()}};
};

TEST_F(NoToolkit, EveryPageOfEveryLessonPlays) {
  ASSERT_THAT(session.course.catalogue().lessons, testing::Not(testing::IsEmpty()));
  for (const workbook::Lesson& lesson : session.course.catalogue().lessons) {
    session.open_lesson(lesson.id);
    for (std::size_t page = 0; page < session.visit->pages(); ++page) {
      SCOPED_TRACE(lesson.id + ": " + session.visit->page_title(page));
      session.visit->go_to(page);
      session.visit->reveal();
      expect_page_from_recordings();
      EXPECT_FALSE(session.visit->step() && session.visit->offer()) << "the symptom is hidden";
    }
    if (!session.attempt) continue;
    while (!session.attempt->solution_available()) session.attempt->show_hint();
    session.attempt->show_solution();
    expect_page_from_recordings();
    EXPECT_EQ(verdict_of(session.bench.columns().at(1)).text, "PASS") << lesson.id;
  }
}

TEST_F(NoToolkit, AStepAboutOneScheduleShowsWhatItsTextSays) {
  session.open_lesson("tour");
  const auto verdict_at = [&](std::string_view title) {
    const auto& steps = session.visit->lesson().steps;
    session.visit->go_to(std::ranges::find(steps, title, &workbook::Step::title) - steps.begin());
    return verdict_of(session.bench.columns().at(0)).text;
  };
  EXPECT_THAT(verdict_at("A race"), testing::StartsWith("FAIL"));
  EXPECT_EQ(verdict_at("Right by luck"), "right by luck");
}

TEST_F(NoToolkit, ATraceOpensAndOtherValuesSayWhatIsMissing) {
  session.open({.names = {"stale-shared-memory"}, .assignments = {"marker=1111"}});
  EXPECT_EQ(session.bench.columns().at(0).failure.value().message,
            "Running this code needs the CUDA toolkit: no nvcc.");

  session.open({{recording_file(session.visit->lesson()).string()}});
  session.settle();
  EXPECT_FALSE(session.visit);
  EXPECT_THAT(origin_of(*session.bench.columns().at(0).trace), HasSubstr("recorded on"));
  EXPECT_TRUE(
      session.bench.playback.player.step(replay::Stride::instruction, replay::Direction::back));
}

}  // namespace
}  // namespace smemlab::gui

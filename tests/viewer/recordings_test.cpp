#include <gmock/gmock.h>

#include "gui/state/session.h"
#include "runs/recorded_runs.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/cli/command_line.h"

// The window's state on a machine that can run nothing, over the built-in lessons.
namespace smemlab::gui {
namespace {

using testing::HasSubstr;

class NoToolkit : public testing::Test {
 protected:
  /// Work that was started would show as progress, since nothing here calls `update`.
  void expect_page_from_recordings() {
    EXPECT_FALSE(session.progress());
    EXPECT_FALSE(session.comparison.playback.scene_missed());
    EXPECT_THAT(session.notices.all(), testing::IsEmpty());
    ASSERT_THAT(session.comparison.columns(), testing::Not(testing::IsEmpty()));
    for (const Column& column : session.comparison.columns()) expect_recorded(column);
  }

  void expect_recorded(const Column& column) const {
    if (!column.plan.expected_error().empty()) {
      EXPECT_EQ(column.outcome().text, "Does not compile");
      return;
    }
    ASSERT_NE(column.trace, nullptr) << column.plan.name;
    const course::SceneSpec& scene = session.visit->slide().scene;
    const model::Provenance& made = column.trace->provenance;
    EXPECT_TRUE(made.recorded);
    if (scene.needs_simulator) {
      EXPECT_EQ(made.schedule, name(scene.schedule)) << "run `smemlab record --schedules-only`";
    }
  }

  TemporaryFolder data;
  runs::RecordedRuns recordings;
  Session session{{.runs = recordings, .data = data.path()}};
};

TEST_F(NoToolkit, EveryPageOfEveryLessonPlays) {
  ASSERT_THAT(session.course.catalogue().lessons, testing::Not(testing::IsEmpty()));
  for (const course::Lesson& lesson : session.course.catalogue().lessons) {
    session.open_lesson(lesson.id);
    for (std::size_t page = 0; page < presentation::slide_count(session.visit->lesson()); ++page) {
      SCOPED_TRACE(lesson.id + ": " + presentation::slide_title(session.visit->lesson(), page));
      session.visit->go_to(page);
      session.visit->reveal();
      expect_page_from_recordings();
      EXPECT_FALSE(session.visit->slide().step && session.visit->offer())
          << "the symptom is hidden";
    }
    if (!session.attempt) continue;
    while (!session.attempt->solution_available()) session.attempt->show_hint();
    session.attempt->show_solution();
    expect_page_from_recordings();
    EXPECT_EQ(session.comparison.columns().at(1).outcome().text, "All right") << lesson.id;
  }
}

TEST_F(NoToolkit, AStepAboutOneScheduleShowsWhatItsTextSays) {
  session.open_lesson("first-barrier");
  const auto verdict_at = [&](std::string_view title) {
    const auto& steps = session.visit->lesson().steps;
    session.visit->go_to(std::ranges::find(steps, title, &course::Step::title) - steps.begin());
    return session.comparison.columns().at(0).outcome().text;
  };
  EXPECT_THAT(verdict_at("Too early"), testing::EndsWith(" wrong"));
  EXPECT_EQ(verdict_at("Right by luck"), "Right by luck");
}

TEST_F(NoToolkit, ATraceOpensAndOtherValuesSayWhatIsMissing) {
  session.open({.names = {"stale-shared-memory"}, .assignments = {"marker=1111"}});
  EXPECT_THAT(session.comparison.columns().at(0).failure.value().message,
              HasSubstr("Running this code needs the CUDA toolkit: "));
  const course::Lesson& lesson = session.visit->lesson();
  session.open({{runs::recording_file(lesson.root, lesson.id, model::Engine::gpu).string()}});
  session.settle();
  EXPECT_FALSE(session.visit);
  EXPECT_THAT(presentation::engine_of(*session.comparison.columns().at(0).trace),
              HasSubstr("Recorded on"));
  EXPECT_TRUE(session.comparison.playback.player.step(replay::Stride::instruction,
                                                      replay::Direction::back));
}

TEST_F(NoToolkit, EveryLessonBecomesAPageWithPictures) {
  const std::string page = data.path() / "page.html";
  for (const course::Lesson& lesson : session.course.catalogue().lessons) {
    const test::Ran ran =
        test::run_command({{test::program(), "export", lesson.id, "--recording", "-o", page}});
    ASSERT_EQ(ran.status, 0) << ran.errors;
    const std::string markup = read_file(page);
    EXPECT_TRUE(markup.find(" data-showing=") != std::string::npos) << lesson.id;
    EXPECT_TRUE(markup.find(escape_markup(lesson.steps.back().title)) != std::string::npos)
        << lesson.id;
  }
}

}  // namespace
}  // namespace smemlab::gui

#include <gmock/gmock.h>

#include "grading/reasons.h"
#include "presentation/code.h"
#include "presentation/direction.h"
#include "presentation/heading.h"
#include "presentation/report.h"
#include "presentation/staging.h"
#include "replay/flow/flow.h"
#include "support/text.h"
#include "tests/common/local_runs.h"
#include "tests/common/paths.h"

namespace smemlab::presentation {
namespace {

using testing::HasSubstr;

class Slides : public testing::Test {
 protected:
  const course::Catalogue catalogue = course::load_catalogue();
  const Job job;
  Staging staging{test::local_runs, {.engine = model::Engine::sim}, job};
  replay::Player player;
};

TEST_F(Slides, KeepEachSideInTheBlockThatTheStepNames) {
  const Slide slide = slide_of(catalogue.at("tour"), 1);
  ASSERT_TRUE(show(player, slide, staging.runs_of(slide)));
  const Timeline timeline = timeline_of(player, slide.scene.view);
  ASSERT_GT(timeline.stops.size(), 2);
  for (std::size_t stop = 0; stop < timeline.stops.size(); ++stop) {
    timeline.go_to(player, stop);
    EXPECT_THAT(origin_of(player.side(0), "flow"), testing::EndsWith("block 0"));
    EXPECT_THAT(origin_of(player.side(1), "flow"), testing::EndsWith("block 1"));
    EXPECT_EQ(player.side(1).point().position, timeline.stops[stop].position);
  }
  EXPECT_EQ(origin_of(player.side(1), "traffic"), "Simulator, sequential") << "of all blocks";
}

TEST_F(Slides, NameNoCauseUnderAnOpenQuestion) {
  for (const bool revealed : {false, true}) {
    const Slide slide = slide_of(catalogue.at("scan-races"), 0, {}, revealed);
    show(player, slide, staging.runs_of(slide));
    EXPECT_EQ(player.subject(0) != model::no_id, revealed);
    EXPECT_EQ(player.shown(), revealed ? 2 : 1);
  }
}

TEST_F(Slides, ExplainOneOutputWhicheverWarpStoresFirst) {
  for (const auto schedule : {model::Schedule::sequential, model::Schedule::reversed}) {
    const Slide slide = slide_of(catalogue.at("tour"), 0, {.schedule = schedule});
    show(player, slide, staging.runs_of(slide));
    EXPECT_EQ(player.side(0).flow().name_of(player.subject(0)), "out[0]");
  }
}

TEST_F(Slides, ShowTheRunThatAVerdictSpeaksOfAndDoNotPraiseIt) {
  const course::Lesson& lesson = catalogue.at("task-reverse");
  const std::string racy =
      replace_all(lesson.source(lesson.exercise->solution.kernel), "__syncthreads();", "");
  const grading::Verdict verdict = grading::judge(test::local_runs, lesson, racy, {});
  ASSERT_TRUE(verdict.failed_run);
  const StagedRun run = staging.runs_of(judged_slide(lesson, verdict)).at(0);
  EXPECT_THAT(verdict.reason, HasSubstr(run.trace->findings.at(0).message));
  EXPECT_THAT(verdict.reason, HasSubstr("With " + run.title.substr(run.title.find(", ") + 2)));

  grading::Verdict right = verdict;
  right.failed_run->edits.begin()->second = lesson.source(lesson.exercise->solution.kernel);
  EXPECT_EQ(outcome_of(*staging.runs_of(judged_slide(lesson, right)).at(0).trace).tone,
            Tone::neutral);
}

TEST_F(Slides, MarkTheElementThatAVerdictNames) {
  const course::Lesson& lesson = catalogue.at("task-matrix-product");
  const std::string solution = lesson.source(lesson.exercise->solution.kernel);
  const std::string barrier = "__syncthreads();";
  for (const std::size_t at : {solution.find(barrier), solution.rfind(barrier)}) {
    const grading::Verdict verdict = grading::judge(
        test::local_runs, lesson, std::string(solution).erase(at, barrier.size()), {});
    const Slide slide = judged_slide(lesson, verdict);
    show(player, slide, staging.runs_of(slide));
    const model::Finding* named =
        grading::failing_finding(*lesson.exercise, player.side(0).trace());
    ASSERT_NE(named, nullptr);
    EXPECT_THAT(verdict.reason, HasSubstr(named->message));
    EXPECT_EQ(player.side(0).point().position, named->witnesses.back().moment.position);
    EXPECT_EQ(player.chosen_thread, named->witnesses.back().thread);
  }
}

TEST_F(Slides, CallNoUnsolvedExerciseDone) {
  const course::Lesson& task = catalogue.at("task-reverse");
  course::LessonProgress progress;
  note_visit(task, slide_count(task) - 1, progress);
  EXPECT_EQ(standing_in(task, progress).text, "exercise to do");
  progress.exercise_passed = true;
  EXPECT_TRUE(standing_in(task, progress).done);
}

TEST(Reports, MarkABarrierThatWasCompiledOut) {
  const model::Trace trace =
      test::local_runs
          .run({.sources = {.files = {test::data("cases/transpose-no-barrier.cu")}},
                .settings = {.engine = model::Engine::sim}})
          .trace();
  std::string shown;
  for (const source::ExcerptRow& row :
       rows_of(code_of(trace.program, trace.findings.at(0)), 100, 12)) {
    if (row.line >= 18 && row.line <= 20)
      shown += fmt::format("{} {}{}\n", row.line, trim(row.text), row.compiled_out ? " out" : "");
  }
  EXPECT_EQ(shown, "18 #ifdef FIXED\n19 __syncthreads(); out\n20 #endif\n");
}

TEST(Reports, DoNotLetAnUnfinishedRunPassForACleanOne) {
  model::Trace trace{.lesson = "tour", .coverage = {.blocks = 9, .blocks_checked = 2}};
  trace.problems.push_back({model::Problem::Kind::not_done, "the time limit"});
  EXPECT_THAT(extent_of_silence(trace), HasSubstr("the run did not finish"));
  EXPECT_EQ(outcome_of(trace).text, "Not finished");
}

}  // namespace
}  // namespace smemlab::presentation

#include <gmock/gmock.h>

#include "replay/flow/explanation.h"
#include "tests/common/paths.h"
#include "tests/gui/window_driver.h"

namespace smemlab::gui {
namespace {

using model::FindingKind;

struct CoreLesson {
  const char* id;
  FindingKind finding;
};

constexpr std::array<CoreLesson, 5> core_lessons{{
    {"stale-shared-memory", FindingKind::uninitialized_read},
    {"redundant-initialization", FindingKind::redundant_write},
    {"pointer-offsets", FindingKind::out_of_bounds},
    {"variable-shadowing", FindingKind::shadowed_variable},
    {"scan-races", FindingKind::race},
}};

class RealWindow : public WindowTest {
 protected:
  LessonVisit& visit() { return *session().visit; }

  void open_slide(const std::string& lesson, std::size_t page) {
    open(lesson);
    click("slide " + std::to_string(page + 1));
    wait_until("the page", [&] { return visit().index() == page; });
    wait_for_rest();
  }

  void explore_summary(const std::string& lesson) {
    open_slide(lesson, course::load_catalogue().at(lesson).steps.size());
    click("Explore \u203a");
    wait_for_rest();
  }

  std::string sentence() {
    return replay::explain(player().side(0), player().subject(0), player().reference_for(0));
  }

  void click_through_steps() {
    for (std::size_t page = 0; page < presentation::rule_slide(visit().lesson()); ++page) {
      wait_for_rest();
      SCOPED_TRACE(presentation::slide_title(visit().lesson(), page));
      EXPECT_FALSE(session().comparison.playback.scene_missed());
      EXPECT_THAT(session().notices.all(), testing::IsEmpty());
      EXPECT_NE(column(0).trace, nullptr);
      if (visit().slide().step->question) {
        click("answer B");
        wait_until("the answer", [&] { return visit().answer() == 1U; });
      }
      click("Next");
      wait_until("the next page", [&] { return visit().index() == page + 1; });
    }
    wait_for_rest();
  }

  void expect_controls_in_view() {
    for (const char* name : {"Menu", "Back", "Next", "Simulator", "Optimised", "file 0", "file 1",
                             "picture 1", "timeline", "tab commands", "Enlarge the tabs"}) {
      const auto area = application->landmarks().find(name);
      EXPECT_TRUE(area && !area->clipped) << name;
    }
  }
};

TEST_F(RealWindow, ClicksThroughTheFiveCoreLessons) {
  open("scan-races");
  for (const auto& [id, finding] : core_lessons) {
    SCOPED_TRACE(id);
    click("\u2039 Lessons");
    click(id);
    wait_until("the lesson", [&] { return visit().lesson().id == id; });
    click_through_steps();
    EXPECT_TRUE(column(0).trace->has(finding));
    EXPECT_FALSE(column(1).trace->has(finding));
    EXPECT_EQ(column(1).outcome().text, "All right");
    EXPECT_TRUE(session().progress_in(id).finished);
    click("Explore \u203a");
    wait_for_rest();
    expect_controls_in_view();
    click("\u2039 Back to the lesson");
  }
}

TEST_F(RealWindow, AClickOnAWrongOutputReachesItsCause) {
  open_slide("stale-shared-memory", 0);
  click("flow/left/out[1]");
  wait_until("the subject", [&] { return player().side(0).subject.has_value(); });
  EXPECT_EQ(sentence(),
            "out[1] is 20013, not 15: 3 of its 9 sources are cells that launch 1 left behind.");
  const auto output = player().side(0).subject;
  click("flow/left/tile[0][0]");
  wait_until("the fault", [&] { return player().side(0).subject != output; });
  EXPECT_THAT(sentence(),
              testing::EndsWith("tile[0][0], which launch 1 left behind; that spoils 1 output."));
}

TEST_F(RealWindow, ARevealMovesNoCell) {
  open_slide("stale-shared-memory", 0);
  const ImVec2 before = locate("flow/left/out[9]");
  click("Show the other side");
  wait_until("the reveal", [&] { return session().comparison.columns_shown() == 2; });
  wait_for_rest();
  EXPECT_EQ(locate("flow/left/out[9]").x, before.x);
  EXPECT_EQ(locate("flow/left/out[9]").y, before.y);
}

TEST_F(RealWindow, ALoneKernelRunsFromItsForm) {
  const TemporaryFolder folder;
  write_file(folder.path() / "lone.cu",
             "__global__ void fill(int* out, int n) { out[threadIdx.x] = n; }\n");
  open(folder.path() / "lone.cu");
  click("Launch");
  wait_until("the run", [&] { return column(0).trace != nullptr; });
  EXPECT_EQ(column(0).trace->coverage.launches, 1);
}

TEST_F(RealWindow, AClickUnfoldsAdviceThatCanWait) {
  const TemporaryFolder folder;
  write_file(folder.path() / "lab.cu", R"(
__global__ void columns(int* out) {
  __shared__ int tile[32][32];
  tile[threadIdx.x][0] = threadIdx.x;
  out[threadIdx.x] = tile[31 - threadIdx.x][0];
}
int main() {
  int* out;
  cudaMalloc(&out, 128);
  columns<<<1, 32>>>(out);
})");
  open(folder.path() / "lab.cu");
  wait_until("the run", [&] { return column(0).trace != nullptr; });
  EXPECT_ANY_THROW(locate("bank-conflict 0"));
  click("folded advice");
  wait_for_rest();
  EXPECT_NO_THROW(locate("bank-conflict 0"));
}

TEST_F(RealWindow, OneClickComparesAnOutputWithTheHostsReference) {
  const TemporaryFolder folder;
  write_file(folder.path() / "lab.cu", R"(
__global__ void twice(int* out) { out[threadIdx.x] = threadIdx.x + 2; }
int main() {
  int got[4], right[4] = {0, 2, 4, 6}, *out;
  cudaMalloc(&out, sizeof got);
  twice<<<1, 4>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
})");
  open(folder.path() / "lab.cu");
  wait_until("the run", [&] { return column(0).trace != nullptr; });
  click("Compare out with right");
  wait_until("the comparison",
             [&] { return column(0).trace && !column(0).trace->outputs.compared.empty(); });
  EXPECT_EQ(column(0).outcome().text, "3 wrong");

  click("Run with\u2026");
  wait_for_rest();
  click("Expected output");
  press({"ctrl+a"});
  type("out");
  press({"Return"});
  wait_for_rest();
  EXPECT_EQ(session().target().expectations.list.size(), 1U);
}

TEST_F(RealWindow, AProgramOpensOnItsFirstWrongElementAndAClickLeadsThroughSharedMemory) {
  open({.names = {test::data("labs/programs/transpose.cu")},
        .expectations = {{model::Expectation::parse("out=ref")}}});
  wait_for_rest();
  const auto formula = [&] {
    const auto& inspection = player().side(0).inspection;
    return inspection && inspection->formula ? inspection->formula->lines.at(0) : "";
  };
  EXPECT_EQ(session().focus.picture, "buffers");
  EXPECT_EQ(formula(), "= in[0][1]");

  const Landmarks::Area out = application->landmarks().find("buffers/left/out").value();
  click(ImVec2{out.max.x - 1, out.max.y - 1});
  wait_until("another formula", [&] { return formula().starts_with("= in[47][12"); });
  wait_for_rest();
  click("buffers/left/follow");
  wait_until("the flow", [&] { return session().focus.picture == "flow"; });
  EXPECT_EQ(player().side(0).moment().block, 23U);
  EXPECT_THAT(sentence(), testing::HasSubstr("thread (15, 15)"));
  EXPECT_EQ(formula(), "= in[47][127]");
}

TEST_F(RealWindow, AProgramTakesArgumentsAndMacrosAndHomeRemembersThem) {
  const std::filesystem::path file = home.path() / "mine.cu";
  write_file(file, R"(#include <cstdio>
#ifndef TILE
#define TILE 8
#endif
int main(int count, char** words) { std::printf("%d %s", TILE, count > 1 ? words[1] : ""); })");
  open(file);
  const auto wait_for_print = [&](const std::string& text) {
    wait_until(text,
               [&] { return column(0).trace && column(0).trace->outcome.standard_output == text; });
    wait_for_rest();
  };
  wait_for_print("8 ");
  click("Run with\u2026");
  wait_for_rest();
  for (const auto& [field, text, printed] :
       {std::tuple("Macros", "TILE=32", "32 "), {"Arguments", "\"a b\"", "32 a b"}}) {
    click(field);
    type(text);
    press({"Return"});
    wait_for_print(printed);
  }

  open("tour");
  click("\u2039 Lessons");
  click((home.path().filename() / "mine.cu").string());
  wait_for_print("32 a b");
}

TEST_F(RealWindow, ANewProgramRunsAndItsMenuEditsIt) {
  open("tour");
  click("\u2039 Lessons");
  click("New program");
  wait_until("the program", [&] { return session().title() == "program.cu"; });
  wait_for_rest();
  EXPECT_THAT(column(0).trace->findings, testing::IsEmpty());
  const SharedDocument document = column(0).plan.documents.at(0);
  click("source 0");
  press({"ctrl+f"});
  type("__syncthreads");
  press({"Escape"});
  wait_for_rest();
  press({"ctrl+f"});
  click("find/replacement");
  type("// ");
  click("find/All");
  wait_until("the race", [&] { return column(0).trace->has(FindingKind::race); });
  const ImVec2 text = locate("source 0");
  send({"mousemove", std::to_string(static_cast<int>(text.x)),
        std::to_string(static_cast<int>(text.y)), "click", "3"});
  wait_until("the menu", [&] { return application->landmarks().find("Undo").has_value(); });
  click("Undo");
  wait_until("the first text", [&] { return !document->edited(); });
}

TEST_F(RealWindow, AFindingJumpsAKeyStepsBackAndACellOpensItsHistory) {
  explore_summary("stale-shared-memory");
  const model::Finding& finding = column(0).trace->findings.at(0);
  press({"Home"});
  click("uninitialized-read 0");
  const model::Moment moment = finding.witnesses.back().moment;
  wait_until("the jump", [&] { return player().side(0).moment() == moment; });

  press({"Left"});
  wait_until("a step back",
             [&] { return player().side(0).moment().position == moment.position - 1; });

  constexpr std::int64_t offset = 5 * sizeof(int);
  click("tab memory");
  wait_for_rest();
  click(application->views().cell_centre(0, offset).value());
  wait_until("the cell's tab", [&] { return session().focus.tab == "cell"; });
  EXPECT_EQ(player().side(0).selected, (replay::ByteRange{offset, sizeof(int)}));
}

TEST_F(RealWindow, TypingTheFixMakesTheFindingGo) {
  explore_summary("redundant-initialization");
  ASSERT_TRUE(column(0).trace->has(FindingKind::redundant_write));
  const SharedDocument buggy = column(0).plan.documents[0];
  const std::string fixed = column(1).plan.documents[0]->text();
  const std::size_t loop = fixed.find("for (int k = t");
  ASSERT_NE(loop, std::string::npos);

  click("Enlarge the source");
  click("source 0");
  press({"ctrl+Home"});
  press(std::vector<std::string>(std::count(fixed.begin(), fixed.begin() + loop, '\n'), "Down"));
  press({"End", "shift+Home"});
  type(fixed.substr(loop, fixed.find('\n', loop) - loop));
  wait_until("the text", [&] { return buggy->text() == fixed; });
  wait_for_rest();
  EXPECT_FALSE(column(0).trace->has(FindingKind::redundant_write));

  click("Reset");
  wait_until("the finding", [&] { return column(0).trace->has(FindingKind::redundant_write); });
}

TEST_F(RealWindow, ASliderRunsBothSidesAndADividerIsRemembered) {
  explore_summary("stale-shared-memory");
  const auto bytes = [&](std::size_t side) { return player().side(side).launch()->shared_bytes; };
  const std::uint32_t before = bytes(0);
  drag("parameter radius", {200, 0});
  EXPECT_EQ(visit().slide().scene.values.at("radius"), visit().lesson().parameter("radius").max);
  EXPECT_GT(bytes(0), before);
  EXPECT_EQ(bytes(1), bytes(0));

  const float edge = locate("beside the sidebar").x;
  drag("beside the sidebar", {60, 0});
  send({"keydown", "ctrl"});
  send({"keydown", "t", "keyup", "ctrl", "keyup", "t"});  // Ctrl is up again within one frame.
  wait_for_rest();
  explore_summary("stale-shared-memory");
  EXPECT_NEAR(locate("beside the sidebar").x, edge + 60, 2);
  EXPECT_EQ(application->preferences().theme, "dark");
}

TEST_F(RealWindow, AClickerPresentsAndAnIdleWindowDrawsNothing) {
  open("stale-shared-memory");
  press({"F5"});
  wait_until("the slide", [&] { return application->landmarks().find("Adjust").has_value(); });
  ASSERT_EQ(session().comparison.columns_shown(), 1);
  press({"Next"});
  wait_until("the reveal", [&] { return session().comparison.columns_shown() == 2; });
  press({"Next"});
  wait_until("the second step", [&] { return visit().index() == 1; });
  press({"Prior", "Escape"});
  wait_until("the workbench", [&] { return visit().index() == 0 && !session().presenting(); });

  press({"F6"});
  wait_until("the notes", [&] { return application->shows_notes(); });
  press({"F6"});
  wait_until("the notes to close", [&] { return !application->shows_notes(); });

  // Runs for the next step may still end, and each is worth a look.
  wait_until("a whole turn without a frame", [&] {
    const std::uint64_t frames = application->frames_drawn();
    for (int turn = 0; turn < 3; ++turn) application->turn();
    return application->frames_drawn() == frames;
  });
}

TEST_F(RealWindow, AClickerWalksTheLectureFromRecordingsAndOnTheSimulator) {
  const course::Playlist lecture = course::load_playlist("lecture", course::load_catalogue());
  for (const bool from_recordings : {true, false}) {
    open({.playlist = "lecture"}, from_recordings);
    for (const auto& [lesson, slide] : lecture.entries) {
      SCOPED_TRACE(fmt::format("{}, slide {}", lesson, slide + 1));
      wait_until("the slide",
                 [&] { return visit().lesson().id == lesson && visit().index() == slide; });
      wait_for_rest();
      EXPECT_TRUE(session().presenting());
      EXPECT_FALSE(visit().offer());
      EXPECT_FALSE(session().comparison.playback.scene_missed());
      EXPECT_THAT(session().notices.all(), testing::IsEmpty());
      if (visit().secrets().pending()) {
        press({"Next"});
        wait_until("the reveal", [&] { return !visit().secrets().pending(); });
      }
      press({"Next"});
    }
    wait_for_rest();
    EXPECT_EQ((presentation::Place{visit().lesson().id, visit().index()}), lecture.entries.back());
    EXPECT_EQ(session().progress_in("tour"), course::LessonProgress());
  }
}

TEST_F(RealWindow, AnOutsideSaveBringsAChoiceOfVersions) {
  const std::filesystem::path file = home.path() / "mine.cu";
  write_file(file, "int main() {}\n");
  open(file);
  const SharedDocument document = column(0).plan.documents.at(0);
  document->edit("int main() {}  // typed\n");
  write_file(file, "int main() {}  // saved elsewhere\n");
  wait_until("the other version", [&] { return document->other_versions() == 1; });
  click("Show the other version");
  wait_until("its text", [&] { return document->text() == read_file(file); });
  click("Show the other version");
  wait_until("the typed text", [&] { return document->edited(); });
  click("Keep the one shown");
  wait_until("the choice", [&] { return document->other_versions() == 0; });
  press({"ctrl+s"});
  wait_until("the save", [&] { return read_file(file) == "int main() {}  // typed\n"; });
}

TEST_F(RealWindow, TheOpenDialogShowsAProgram) {
  open("scan-races");
  press({"ctrl+o"});
  wait_until("the dialog", [&] { return application->landmarks().find("Path").has_value(); });
  type(test::data("cases/aliased-scan.cu").string());
  press({"Return"});
  wait_until("the program", [&] { return session().title() == "aliased-scan.cu"; });
  wait_for_rest();
  EXPECT_TRUE(column(0).trace->has(FindingKind::aliased_arrays));
  EXPECT_TRUE(application->landmarks().find("aliased-arrays 0"));
}

}  // namespace
}  // namespace smemlab::gui

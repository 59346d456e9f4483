#include "tests/course/pack.h"

#include "authoring/new_pack.h"
#include "authoring/verify.h"
#include "pages/edition.h"
#include "runs/recorded_runs.h"
#include "tests/common/local_runs.h"

namespace smemlab::course {
namespace {
using namespace testing;
using test::Pack;

const model::Settings simulator{.engine = model::Engine::sim};

TEST(RunStage, NamesFilesRelativeToThePack) {
  const Pack pack;
  const Lesson lesson = pack.lesson();
  const model::Trace trace = test::run_stage(lesson, {"offset", {}, simulator});
  EXPECT_EQ(trace.label, "offset");
  EXPECT_EQ(wrong_count(trace.outcome), 33);
  EXPECT_THAT(trace.program.files,
              Contains(Field(&model::SourceFile::path, "kernels/pairs/fixed.cu")));
  try {
    test::run_stage(lesson, {"typo", {}, simulator});
    ADD_FAILURE() << "it compiled";
  } catch (const model::CompileError& error) {
    EXPECT_THAT(error.errors(),
                ElementsAre(FieldsAre("kernels/pairs/typo.cu", 1, HasSubstr("undefined"), "")));
  }
}

TEST(RunStage, AnEditedHostMayNeedTheEditedKernel) {
  const Pack pack;
  const Lesson lesson = pack.lesson();
  const Stage& stage = lesson.stage("fixed");
  const Edits edits = {
      {stage.kernel, test::replaced(lesson.source(stage.kernel), "pairs", "couples")},
      {stage.host, test::replaced(lesson.source(stage.host), "pairs", "couples")}};
  const model::Trace trace = test::run_stage(lesson, {"fixed", {}, simulator, edits});
  EXPECT_TRUE(trace.passed());
  EXPECT_EQ(trace.program.kernels.at(0).name, "couples");
}

TEST(Verify, AcceptsThePackOfFormat1) {
  const Pack pack;
  EXPECT_THAT(test::texts(authoring::verify(test::local_runs, {pack.lesson()}, {})), IsEmpty());
}

TEST(Verify, RefutesEachFalseClaim) {
  const Pack pack;
  pack.change(Pack::lesson_file, "findings = [\"race\"]", "findings = [\"misaligned\"]");
  pack.change(Pack::lesson_file, "is undefined", "is misspelt");
  pack.change(Pack::lesson_file, "\"offset=1\", ", "");
  pack.change(Pack::lesson_file, "after barrier 1", "after barrier 2");
  pack.change(Pack::lesson_file, "cells[3]", "tile[3]");
  pack.change(Pack::lesson_file, "+ cells[", "- cells[");
  pack.change(Pack::lesson_file, "solution = \"fixed.cu\"", "solution = \"buggy.cu\"");
  write_file(pack.root() / "kernels/pairs/exercise.cu",
             read_file(pack.root() / "kernels/pairs/fixed.cu"));
  pack.change("kernels/pairs/fixed.cu", "__syncthreads();",
              "if (n != 40 || SPARE == 0) __syncthreads();");
  EXPECT_THAT(test::texts(authoring::verify(test::local_runs, {pack.lesson()}, {})),
              ElementsAre(HasSubstr("lesson.md:26: stage `buggy` has no misaligned finding"),
                          HasSubstr("`fixed` is not clean: with --set n=40 --set spare=4"),
                          HasSubstr("`typo` fails without saying \"is misspelt\""),
                          HasSubstr("`offset` gives the right output"),
                          HasSubstr("the exercise passes as it stands"),
                          HasSubstr("the solution does not pass"), HasSubstr("finds no line"),
                          HasSubstr("finds no moment \"after barrier 2\""),
                          HasSubstr("finds no cells \"tile[3]\"")));
}

TEST(NewPack, VerifiesAndOverwritesNothing) {
  const TemporaryFolder folder;
  const auto files = authoring::write_new_pack(folder.path() / "new pack");
  const Catalogue pack = load_pack(folder.path() / "new pack");
  EXPECT_THAT(test::texts(authoring::verify(test::local_runs, {pack.at("my-lesson")}, {})),
              IsEmpty());

  std::filesystem::remove(files.front());
  write_file(files.back(), "mine");
  EXPECT_THROW(authoring::write_new_pack(folder.path() / "new pack"), Error);
  EXPECT_EQ(read_file(files.back()), "mine");
  EXPECT_FALSE(std::filesystem::exists(files.front()));
}

TEST(Page, ShowsEachStepAndKeepsTextAsText) {
  const Pack pack;
  const std::string page = web::lesson_page(test::local_runs, pack.lesson(), simulator);
  for (const char* part :
       {"<title>Pairs &#60;b&#62;&#38; café", "&#60;script&#62;alert(1)", "<h2>The repair</h2>",
        "Simulator, sequential", "Simulator, reversed", "Does not compile", "data-hides-right",
        "barrier</abbr>.", "Hint 2", "compute-sanitizer"}) {
    EXPECT_TRUE(page.find(part) != std::string::npos) << part;
  }
  for (const std::string& part :
       {std::string("<script>alert"), std::string(" src="), pack.root().string()}) {
    EXPECT_TRUE(page.find(part) == std::string::npos) << part;
  }
  EXPECT_THAT([&] { return web::lesson_page(runs::RecordedRuns(), pack.lesson(), {}); },
              ThrowsMessage<Error>(HasSubstr("no recording")));
}

TEST(Page, StepsThroughTheFindingsOfARun) {
  const Pack pack;
  const std::array runs = {test::run_stage(pack.lesson(), {"buggy", {}, simulator})};
  const std::string page = web::trace_page("<a>.cu", runs);
  for (const char* part :
       {"<h1>&#60;a&#62;.cu", "<h2>error: race</h2>", "data-showing", "The end of the run"}) {
    EXPECT_TRUE(page.find(part) != std::string::npos) << part;
  }
  const std::array nothing = {model::Trace{}};
  EXPECT_THAT(web::trace_page("idle", nothing), HasSubstr("The end of the run"));
}

}  // namespace
}  // namespace smemlab::course

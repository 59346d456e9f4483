#include <algorithm>
#include <random>

#include "authoring/sweep.h"
#include "authoring/verify.h"
#include "course/plain_commands.h"
#include "course/recorded_stages.h"
#include "runs/recorded_runs.h"
#include "support/text.h"
#include "tests/course/pack.h"

namespace smemlab::course {
namespace {
namespace fs = std::filesystem;
using namespace testing;
using model::FindingKind;
using test::Pack;

TEST(LessonFormat, ReadsTheFrontMatterOfFormat1) {
  const Lesson lesson = Pack().lesson();
  EXPECT_EQ(lesson.title, "Pairs <b>& café</b>");
  EXPECT_EQ(plain_text(lesson.rule), "Write, wait, read.");
  EXPECT_EQ(lesson.opening.schedule, model::Schedule::sequential);
  EXPECT_EQ(lesson.opening.values, (Values{{"n", 64}, {"spare", 0}}));
  EXPECT_THAT(lesson.stage("fixed").without, ElementsAre(FindingKind::race));
  EXPECT_EQ(lesson.stage("offset").kernel, "kernels/pairs/fixed.cu");
  EXPECT_EQ(lesson.stage("buggy").right_output, false);
  EXPECT_THAT(lesson.timing->values, ElementsAre(64, 1024));
  EXPECT_EQ(lesson.exercise->hints.size(), 2);
  EXPECT_EQ(plain_text(lesson.exercise->explanation), "It goes between them.");
}

TEST(LessonFormat, ReadsStepsScenesAndQuestions) {
  const Pack pack;
  const Lesson lesson = pack.lesson();
  ASSERT_EQ(lesson.steps.size(), 4);
  const Step& first = lesson.steps[0];
  EXPECT_EQ(plain_text(first.notes), "Wait for an answer.");
  EXPECT_THAT(first.scene.lines_in(lesson.source("kernels/pairs/buggy.cu")), ElementsAre(5));
  EXPECT_FALSE(first.scene.needs_simulator);
  ASSERT_EQ(first.question->answers.size(), 2);
  const Answer& answer = first.question->answers[1];
  EXPECT_TRUE(answer.correct);
  EXPECT_EQ(plain_text(answer.choice), "No, it races.");
  EXPECT_EQ(plain_text(answer.explanation), "There is no barrier.");

  const SceneSpec& second = lesson.steps[1].scene;
  EXPECT_TRUE(second.needs_simulator);
  EXPECT_FALSE(second.hide_right);
  EXPECT_EQ(second.moment, "");
  EXPECT_EQ(second.values, (Values{{"n", 48}, {"spare", 4}}));
  EXPECT_EQ(lesson.steps[3].scene.moment, "end");
}

TEST(LessonFormat, FlattensMarkdown) {
  const RichText text = Pack().lesson().steps[0].text;
  ASSERT_EQ(text.size(), 6);
  EXPECT_EQ(plain_text({text[0]}),
            "A thread reads cells[n - 1 - t], which is not its own. See <script>alert(1)</script> "
            "and the guide.");
  EXPECT_THAT(text[0].spans, Contains(FieldsAre("its", true, false, true, "", "", 0, 0)));
  EXPECT_THAT(text[0].spans, Contains(Field(&Span::link, "https://example.org/?a=1&b=2")));
  EXPECT_THAT(text[2], FieldsAre(Paragraph::Kind::text, 2, "•", _, _, _, _));
  EXPECT_THAT(text[3], FieldsAre(Paragraph::Kind::text, 1, "2.", _, _, _, _));
  EXPECT_EQ(text[4].kind, Paragraph::Kind::quote);
  EXPECT_EQ(plain_text({text[5]}), "pairs<<<1, n>>>();");
}

TEST(LessonFormat, ReportsEachMistakeAtItsLine) {
  struct Case {
    std::string from, to, message;
  };
  const std::vector<Case> cases = {
      {"format = 1", "format = 2", "format 1, not 2"},
      {"[timing]", "[=timing]", "expected"},
      {"seed = 3", "sead = 3", "unknown key `sead`"},
      {"order = 7", "order = \"7\"", "`order` needs a whole number"},
      {"order = 7", "order = 7 7", "expected"},
      {"teaches = [\"race\"]", "teaches = [\"rase\"]", "no kind of finding"},
      {"schedule = \"sequential\"", "schedule = \"any\"", "one of lockstep"},
      {"default = 64", "default = 41", "40 to 64 in steps of 8"},
      {"step = 8", "step = 0", "at least 1"},
      {"max = 64", "max = 9223372036854775807", "32 bits"},
      {"define = \"SPARE\"", "define = \"A;B\"", "only letters"},
      {"kernel = \"fixed.cu\"", "kernel = \"gone.cu\"", "no file kernels/pairs/gone.cu"},
      {"host = \"main.cu\"", "host = \"../pairs/main.cu\"", "with no folder"},
      {"id = \"offset\"", "id = \"fixed\"", "is taken"},
      {"set = { n = 33 }", "set = { m = 33 }", "no parameter `m`"},
      {"stages = [\"fixed\"]", "stages = [\"typo\"]", "cannot be timed"},
      {"tests = [{ n = 64 }, ", "tests = [", "at least two"},
      {"hide_right = true", "hide_rite = true", "unknown key `hide_rite`"},
      {"moment = \"first race\"", "moment = \"frist race\"", "frist race"},
      {"cells = [\"cells[3]\"]", "cells = [\"cells[3\"]", "cells[3"},
      {"set = { n = 48,", "set = { n = 47,", "n cannot be 47"},
      {"view = \"cell\"", "view = \"cel\"", "one of memory"},
      {"left = \"typo\"", "left = \"tipo\"", "no stage `tipo`"},
      {"- [ ] Yes.\n\n  Nothing orders the two.", "- [ ] Yes.", "explain this answer"},
      {"### Notes", "### Note", "one `### Notes`"},
      {"## A slip", "## The repair", "another step has this title"},
      {"> Quoted.", "![a](b.png)", "PNG file"},
      {"> Quoted.", "[a](javascript:b)", "must start with https"},
      {"> Quoted.", std::string(5000, '>') + " deep", "nested too deeply"},
  };
  const Pack pack;
  const fs::path file = pack.root() / Pack::lesson_file;
  const std::string original = read_file(file);
  for (const Case& wrong : cases) {
    write_file(file, test::replaced(original, wrong.from, wrong.to));
    const auto line = std::ranges::count(original.substr(0, original.find(wrong.from)), '\n') + 1;
    const Catalogue catalogue = load_pack(pack.root());
    EXPECT_THAT(catalogue.lessons, IsEmpty()) << wrong.to;
    EXPECT_THAT(test::texts(catalogue.mistakes),
                Contains(AllOf(StartsWith(file.string() + ":" + std::to_string(line) + ": "),
                               HasSubstr(wrong.message))));
  }
}

TEST(LessonFormat, AnyDamageGivesALessonOrAMistakeWithinTheFile) {
  const Pack pack;
  const fs::path file = pack.root() / Pack::lesson_file;
  const std::string original = read_file(file);
  std::mt19937 random(5);
  for (int round = 0; round < 400; ++round) {
    std::string text = original;
    const std::size_t at = random() % text.size();
    text.replace(at, random() % 60, original.substr(random() % original.size(), random() % 30));
    write_file(file, text);
    const Catalogue catalogue = load_pack(pack.root());
    ASSERT_NE(catalogue.lessons.empty(), catalogue.mistakes.empty()) << text;
    for (const Mistake& mistake : catalogue.mistakes) {
      ASSERT_THAT(mistake.line, AllOf(Ge(1), Le(split_lines(text).size() + 1))) << mistake.message;
    }
    for (const Lesson& lesson : catalogue.lessons)
      ASSERT_THAT(recorded_stages(lesson), Not(IsEmpty()));
  }
}

TEST(LessonFormat, TheExampleInTheManualIsALesson) {
  const TemporaryFolder folder;
  fs::copy(share_folder() / "assets/template", folder.path(), fs::copy_options::recursive);
  const std::string manual =
      read_file(fs::canonical(test::data("")) / "../docs/writing-lessons.md");
  const std::size_t start = manual.find("+++\nformat");
  write_file(folder.path() / "lessons/my-lesson/lesson.md",
             manual.substr(start, manual.find("````", start) - start));
  EXPECT_EQ(load_pack(folder.path()).at("my-lesson").steps.size(), 2);
}

TEST(Catalogue, ABrokenLessonHidesNoOther) {
  const Pack pack;
  const std::string stamp = pack_stamp({pack.root()});
  EXPECT_EQ(pack_stamp({pack.root()}), stamp);
  write_file(pack.root() / "lessons/broken/lesson.md", "# Hello");
  EXPECT_NE(pack_stamp({pack.root()}), stamp);

  const Catalogue catalogue = load_catalogue({pack.root()});
  EXPECT_EQ(catalogue.lessons.size(), load_catalogue().lessons.size() + 1);
  EXPECT_EQ(catalogue.lessons.back().id, "pairs");
  EXPECT_NE(catalogue.teaching({.kind = FindingKind::race})->id, "pairs");
  EXPECT_THAT([&] { return catalogue.at("broken"); },
              ThrowsMessage<Error>(HasSubstr("lesson.md:1: ")));
  EXPECT_THAT([&] { return catalogue.at("nope"); }, ThrowsMessage<Error>(HasSubstr("pairs")));
  EXPECT_THROW(load_pack(pack.root() / "kernels"), Error);
}

TEST(Catalogue, LinksAFindingOnlyToARelatedLesson) {
  const Catalogue catalogue = load_catalogue();
  const auto lesson_for = [&](const model::Finding& finding) {
    const Lesson* lesson = catalogue.teaching(finding);
    return lesson == nullptr ? "" : lesson->id;
  };
  EXPECT_EQ(lesson_for({.kind = FindingKind::race}), "first-barrier");
  EXPECT_EQ(lesson_for({.kind = FindingKind::race, .cause = model::Cause::lost_update}),
            "lost-updates");
  EXPECT_EQ(lesson_for({.kind = FindingKind::out_of_bounds}), "");
  model::Finding global{.kind = FindingKind::uninitialized_read};
  global.space = model::Space::global;
  EXPECT_EQ(lesson_for(global), "");
}

TEST(Catalogue, ItsHeadingsTeachWhatItDoes) {
  const Pack pack;
  const auto taught = [](const Catalogue& catalogue) {
    std::vector<std::tuple<std::string, std::string, std::vector<FindingKind>,
                           std::optional<std::vector<model::Cause>>>>
        all;
    all.reserve(catalogue.lessons.size());
    for (const Lesson& lesson : catalogue.lessons)
      all.emplace_back(lesson.id, lesson.title, lesson.teaches, lesson.causes);
    return all;
  };
  EXPECT_EQ(taught(load_headings({pack.root()})), taught(load_catalogue({pack.root()})));
}

TEST(Catalogue, ReadsTheSignsOfAReleasedPackAsCauses) {
  const Pack pack;
  const fs::path file = pack.root() / "lessons/pairs/lesson.md";
  const std::string text = read_file(file);
  const auto causes_with = [&](const std::string& line) {
    write_file(file, replace_all(text, "teaches = ", line + "\nteaches = "));
    return pack.lesson().causes.value();
  };
  EXPECT_THAT(causes_with(R"(signs = ["updates get lost"])"),
              ElementsAre(model::Cause::lost_update));
  EXPECT_THAT(causes_with(R"(causes = ["stale-phase"])"), ElementsAre(model::Cause::stale_phase));
}

TEST(Parameters, AssignmentsAreChecked) {
  const Lesson lesson = Pack().lesson();
  EXPECT_EQ(parse_assignments(lesson, {"n=40", "spare=some"}), (Values{{"n", 40}, {"spare", 4}}));
  for (const char* wrong : {"n", "n=", "n=41", "n=72", "n=40x", "n=99999999999999999999", "m=1"}) {
    EXPECT_THROW(parse_assignments(lesson, {wrong}), Error) << wrong;
  }
}

TEST(Parameters, ASweepHasEachValueAndEachCornerOnce) {
  const Lesson lesson = Pack().lesson();
  const auto point = [](int n, int spare) { return Values{{"n", n}, {"spare", spare}}; };
  EXPECT_THAT(authoring::sweep(lesson, lesson.stage("fixed")),
              UnorderedElementsAre(point(64, 0), point(40, 0), point(48, 0), point(56, 0),
                                   point(64, 4), point(40, 4)));
  EXPECT_EQ(authoring::sweep(lesson, lesson.stage("offset")).size(), 2);
}

TEST(StageRequest, BuildsOneHostAndSwapsTheKernel) {
  const Pack pack;
  const Lesson lesson = pack.lesson();
  const StageRun run{"offset", {{"n", 48}, {"spare", 4}}};
  const model::Request request = stage_request(lesson, run);
  EXPECT_THAT(request.sources.pre_includes, ElementsAre(pack.root() / "kernels/pairs/buggy.cu"));
  EXPECT_THAT(request.sources.defines, ElementsAre("SPARE=0"));
  EXPECT_THAT(request.device_code->defines, ElementsAre("SPARE=4"));
  EXPECT_THAT(request.arguments, ElementsAre("n=33", "spare=4", "offset=1", "note=it's"));
  EXPECT_THAT(timing_requests(lesson, {"fixed"})[1].arguments,
              ElementsAre("n=1024", "spare=0", "offset=0"));
  const std::string program = R"(./offset n=33 spare=4 offset=1 'note=it'\''s')";
  EXPECT_THAT(plain_commands(lesson, run),
              ElementsAre("nvcc -lineinfo -DSPARE=4 --pre-include kernels/pairs/fixed.cu "
                          "lessons/pairs/main.cu -o offset",
                          program, "compute-sanitizer --tool racecheck " + program));
}

TEST(StageRequest, TheFingerprintFollowsCodeAndParametersAlone) {
  const Pack pack;
  const auto stage_fingerprint = [](const Lesson& lesson, const StageRun& run) {
    return stage_request(lesson, run).lesson->fingerprint;
  };
  const auto now = [&] { return stage_fingerprint(pack.lesson(), {"fixed"}); };
  const std::string before = now();
  EXPECT_EQ(stage_fingerprint(Pack().lesson(), {"fixed"}), before);
  EXPECT_NE(stage_fingerprint(pack.lesson(), {"fixed", {{"n", 40}}}), before);
  pack.change(Pack::lesson_file, "All are written.", "Reworded.");
  for (const char* file : {Pack::lesson_file, "kernels/pairs/fixed.cu"}) {
    const std::string text = read_file(pack.root() / file);
    std::string from_windows = "\xEF\xBB\xBF";
    for (const std::string_view line : split_lines(text)) from_windows.append(line).append("\r\n");
    write_file(pack.root() / file, from_windows);
  }
  EXPECT_EQ(now(), before);

  write_file(pack.root() / "lessons/common.h", "// one");
  pack.change("lessons/pairs/main.cu", "#include <cstdio>", "  # include\"../common.h\"");
  const std::string with_header = now();
  EXPECT_NE(with_header, before);
  pack.change("lessons/common.h", "one", "two");
  EXPECT_NE(now(), with_header);
}

}  // namespace
}  // namespace smemlab::course

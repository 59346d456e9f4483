#include <nlohmann/json.hpp>

#include "course/store.h"
#include "process/process.h"
#include "support/text.h"
#include "tests/course/pack.h"

namespace smemlab::course {
namespace {
using namespace testing;

class PackCommands : public Test {
 protected:
  /// Runs `smemlab` in the pack's folder.
  [[nodiscard]] process::Finished smemlab(std::vector<std::string> words) const {
    words.insert(words.begin(), test::program().string());
    return process::run_tool({words, pack.root()}, std::chrono::minutes(5));
  }

  test::Pack pack;
  const Lesson lesson = pack.lesson();
  const std::string right = lesson.source("kernels/pairs/fixed.cu");
};

TEST_F(PackCommands, AnExerciseIsHandedOutAnsweredAndGraded) {
  EXPECT_EQ(smemlab({"exercise", "pairs", "--pack", ".", "-o", "a.cu"}).status, 0);
  const std::string faulty = lesson.source("kernels/pairs/exercise.cu");
  EXPECT_EQ(read_file(pack.root() / "a.cu"), faulty);
  EXPECT_EQ(smemlab({"grade", "pairs", "a.cu", "--pack", "."}).status, 1);

  const Draft draft = EditStore().draft(lesson.exercise->faulty.kernel);
  draft.replace({}, right);
  EXPECT_EQ(smemlab({"exercise", "pairs", "--pack", ".", "-o", "a.cu"}).status, 0);
  EXPECT_EQ(read_file(pack.root() / "a.cu.old-1"), faulty);
  const process::Finished graded = smemlab({"grade", "pairs", "a.cu", "--pack", "."});
  EXPECT_EQ(graded.status, 0);
  EXPECT_THAT(graded.output, StartsWith("PASS  a.cu"));

  EXPECT_EQ(smemlab({"exercise", "pairs", "--pack", ".", "--original", "-o", "b.cu"}).status, 0);
  EXPECT_EQ(read_file(pack.root() / "b.cu"), faulty);
  draft.replace(right, {});
}

TEST_F(PackCommands, GradeKeepsNamesAsText) {
  const std::string formula = "=SUM(1,\"2\") $(x).cu";
  write_file(pack.root() / formula, right);
  const process::Finished graded = smemlab(
      {"grade", "pairs", formula, "@gone\n.cu", "--pack", ".", "--json", "--csv", "marks.csv"});
  EXPECT_EQ(graded.status, 1);
  const auto json = nlohmann::json::parse(graded.output);
  EXPECT_EQ(json["format"], 1);
  EXPECT_EQ(json["results"][0]["file"], formula);
  EXPECT_EQ(json["results"][0]["passed"], true);
  EXPECT_EQ(json["results"][1]["passed"], false);
  const std::string table = read_file(pack.root() / "marks.csv");
  EXPECT_THAT(split_lines(table),
              ElementsAre("file,passed,reason,student,score,max_score,id,late\r",
                          StartsWith(R"("'=SUM(1,""2"") $(x).cu",true,")"),
                          StartsWith(R"("'@gone .cu",false,"cannot read)")));
}

TEST_F(PackCommands, VerifyReportsAMistakeWithItsFileAndLine) {
  pack.change(test::Pack::lesson_file, "seed = 3", "sead = 3");
  const process::Finished text = smemlab({"verify", "."});
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.output, HasSubstr("lessons/pairs/lesson.md:9: unknown key `sead`"));
  const auto json =
      nlohmann::json::parse(smemlab({"verify", ".", "--lesson", "pairs", "--json"}).output);
  EXPECT_EQ(json["lessons"][0]["mistakes"][0]["line"], 9);
}

TEST_F(PackCommands, WhatCannotBeDoneSaysWhy) {
  ASSERT_EQ(smemlab({"new", "fresh"}).status, 0);
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"new", "fresh"}, "already there"},
      {{"verify", "nowhere"}, "no lesson pack"},
      {{"verify", "fresh", "--lesson", "other"}, "my-lesson"},
      {{"exercise", "tour", "-o", "a.cu"}, "no exercise"},
      {{"grade", "scan-races"}, "name the kernel files"},

      {{"grade", "scan-races", "a.cu", "--engine", "gpu"}, "--engine"},
      {{"record", "--pack", ".", "--device", "1000"}, "needs an NVIDIA GPU"},
  };
  for (const auto& [words, cause] : cases) {
    EXPECT_THAT(smemlab(words), FieldsAre(2, HasSubstr(cause))) << words.front();
  }
}

}  // namespace
}  // namespace smemlab::course

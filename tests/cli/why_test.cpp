#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

using testing::HasSubstr;

test::Ran why(std::vector<std::string> words) {
  words.insert(words.begin(), {test::program(), "why"});
  return test::run_command({words});
}

TEST(Why, GivesTheCauseAndTheExpectedValue) {
  const test::Ran ran = why({"scan-races", "out[32]"});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(
      ran.output,
      testing::StartsWith(
          "out[32] is 49, not 33: thread 32 read before[31] after thread 31 had replaced it."));
}

TEST(Why, FollowsAnOutputBackToItsInputs) {
  const nlohmann::json answer =
      why({test::data("replay/sources.cu"), "out[40]", "--json", "--", "stencil", "-1"}).report();
  EXPECT_EQ(answer["written"]["block"], 1);
  std::vector<std::string> inputs;
  for (const nlohmann::json& cell : answer["sources"])
    inputs.push_back(cell["sources"][0]["element"]);
  EXPECT_THAT(inputs, testing::UnorderedElementsAre("in[40]", "in[41]", "in[42]"));
}

TEST(Why, NamesTheArraysIfThereIsNoSuchElement) {
  const test::Ran ran = why({"scan-races", "result[0]"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.errors, HasSubstr("after, before, in, out"));
}

TEST(Why, GivesAFormulaAndAllItsTermsOnRequest) {
  const auto formula = [](const std::string& option) {
    return why({test::data("labs/programs/shapes.cu"), "out[0]", "--json", option, "--",
                "scattered"})
        .report()["formula"]["lines"]
        .dump();
  };
  EXPECT_THAT(formula("--engine=sim"), HasSubstr("more"));
  EXPECT_THAT(formula("--all"),
              testing::AllOf(HasSubstr("in[49]"), testing::Not(HasSubstr("more"))));
  EXPECT_THAT(why({test::data("labs/programs/window.cu"), "out[58]", "--expect", "out=ref"}).output,
              testing::AllOf(HasSubstr("out[58] = in[6] + (Σ in[k] for k = 58 … 63)"),
                             HasSubstr("It should be 465")));
}

std::string writers() { return test::data("runner/programs/last-writers.cu"); }

class WhyOnEngine : public testing::TestWithParam<std::string> {
 protected:
  static nlohmann::json ask(const std::string& launches, const std::string& element) {
    return why({writers(), element, "--json", "--engine", GetParam(), "--", launches}).report();
  }
};

TEST_P(WhyOnEngine, KnowsTheWriterInABlockThatIsTooLongForSources) {
  for (const std::string element : {"out[0]", "part[0]"}) {
    nlohmann::json answer = ask("long", element);
    EXPECT_EQ(answer["explanation"], element + " is 2200: thread 7 wrote it at line 8.");
    EXPECT_EQ(answer["more"], true);
    EXPECT_THAT(answer["notes"].dump(), HasSubstr("sources are not known"));
  }
}

TEST_P(WhyOnEngine, TakesTwoSubscripts) {
  for (const auto& [element, value] : {std::pair("flat[0][0]", 0),
                                       {"flat[41][12]", 4112},
                                       {"rows[41][12]", 4113},
                                       {"grid[41][12]", 4114}}) {
    nlohmann::json answer = ask("matrices", element);
    EXPECT_EQ(answer["value"], value) << element;
    EXPECT_EQ(answer["written"]["block"], value == 0 ? 0 : 31) << element;
  }
  EXPECT_THAT(ask("repeats", "out[1][2]")["error"].dump(), HasSubstr("give one subscript"));
  EXPECT_THAT(ask("matrices", "grid[80][0]")["error"].dump(), HasSubstr("`int[80][80]`"));
  EXPECT_THAT(ask("matrices", "flat[0][48]")["error"].dump(), HasSubstr("rows of 48"));
}

TEST_P(WhyOnEngine, TellsWhatWasNeverWrittenFromWhatTheHostWrote) {
  nlohmann::json never = ask("long", "out[1]");
  EXPECT_EQ(never["unwritten"], true);
  EXPECT_FALSE(never.contains("written"));
  EXPECT_EQ(ask("long", "in[5]")["explanation"],
            "in[5] is 2: no kernel wrote it, so it holds what the host gave it.");
  EXPECT_EQ(ask("cleared", "out[0]")["final"], false);
}

TEST_P(WhyOnEngine, GivesTheLastOfManyLaunches) {
  for (const std::string element : {"out[0]", "cell[0]"}) {
    nlohmann::json answer = ask("steps", element);
    EXPECT_EQ(answer["value"], 1003);
    EXPECT_EQ(answer["written"]["launch"], 1000);
    EXPECT_EQ(answer["final"], true);
    EXPECT_EQ(answer["sources"][0]["value"], element == "out[0]" ? 1003 : 1002);
  }
  nlohmann::json repeated = ask("repeats", "out[9000]");
  EXPECT_EQ(repeated["value"], 1);
  EXPECT_EQ(repeated["written"]["launch"], 7);  // the first to find its own result
  EXPECT_THAT(repeated["notes"].dump(), HasSubstr("Launch 9 repeated"));
}

TEST_P(WhyOnEngine, GivesPartOfAWideStoreAndTheEndOfASum) {
  EXPECT_EQ(ask("wide", "wide[9000].z")["value"], 12);
  EXPECT_EQ(ask("tally", "out[0]")["value"], 9602);
}

INSTANTIATE_TEST_SUITE_P(, WhyOnEngine, testing::Values("sim", "probes-on-sim"));

TEST(Why, GivesEveryDigitAndTellsOfARaceThatDidNoHarm) {
  const auto said = [](const std::string& element) {
    return why({test::data("runner/programs/harmless-race.cu"), element, "--engine", "sim"}).output;
  };
  EXPECT_THAT(
      said("out[40]"),
      testing::StartsWith(
          "out[40] is 1234567: thread 40 made it from cells[8]. It may differ in another run"));
  EXPECT_THAT(said("scale[1]"), testing::StartsWith("scale[1] is 1234567 in launch 1"));
}

TEST(Why, DoubtsATraceThatLacksTheLastLaunches) {
  const TemporaryFolder folder;
  const std::string saved = folder.path() / "steps.smemtrace";
  test::run_command({{test::program(), "check", writers(), "--trace", saved, "--", "steps"}});
  nlohmann::json answer = why({saved, "out[0]", "--json"}).report();
  EXPECT_EQ(answer["final"], false);
  EXPECT_THAT(answer["notes"].dump(), HasSubstr("a later store may have replaced"));
  EXPECT_THAT(why({saved, "out[1]"}).errors, HasSubstr("nothing that this trace has kept"));
}

}  // namespace
}  // namespace smemlab

#include <gmock/gmock.h>

#include "model/packing.h"
#include "tests/runner/requests.h"

namespace smemlab {
namespace {

using model::Engine;
using testing::HasSubstr;

model::Request looking_at(const std::string& name, Engine engine = Engine::sim) {
  model::Request request = test::simulate(test::data("runner/programs/second-looks.cu"), {name});
  request.settings.engine = engine;
  request.second_looks = {true, true};
  return request;
}

model::ScheduleSearch search(const model::Request& request) {
  return runner::run(request).schedule_search.value();
}

std::vector<Engine> engines() {
  std::vector all{Engine::sim, Engine::probes_on_sim};
  if (runner::resolve({}) == Engine::gpu) all.push_back(Engine::gpu);
  return all;
}

TEST(Search, FindsAScheduleUnderWhichTheProgramFails) {
  for (const std::string name :
       {"aliased-scan", "histogram-no-atomics", "lane-zero-broadcast", "layernorm-scratch-reuse",
        "matmul-second-barrier", "scan-in-place", "transpose-no-barrier", "volatile-last-warp"}) {
    model::Request request = test::simulate(test::data("cases/" + name + ".cu"));
    request.second_looks.schedules = true;
    const auto found = search(request).found;
    ASSERT_TRUE(found) << name;
    request.second_looks = {};
    request.settings.schedule = found->schedule;
    request.settings.seed = found->seed;
    EXPECT_FALSE(runner::run(request).passed()) << name;
  }
}

TEST(Search, StartsFromTheMemoryBeforeTheLaunchWithItsConstantsAndPointers) {
  for (const Engine engine : engines()) {
    const auto found = search(looking_at("table", engine)).found;
    ASSERT_TRUE(found);
    EXPECT_THAT(found->symptom, testing::AllOf(HasSubstr("computes 1 value of `data` differently"),
                                               HasSubstr("in launch 2 (`through_table`)")));
  }
}

TEST(Search, GivesOneAnswerWhateverTheJobs) {
  model::Request request = looking_at("late");
  for (const unsigned jobs : {1U, 5U}) {
    request.settings.jobs = jobs;
    const model::ScheduleSearch result = search(request);
    EXPECT_EQ(result.tried, 3U);
    EXPECT_EQ(result.text(),
              "Under the `reversed` schedule the program computes 1 value of `data` differently "
              "than under `lockstep`, in launch 1,001 (`store`).");
  }
}

TEST(Search, SeesWhatAKernelPrintsOrAssertsAndAddsNothingToTheRun) {
  const model::Trace printing = runner::run(looking_at("print"));
  EXPECT_EQ(printing.outcome.standard_output, "warp 1\n");
  EXPECT_THAT(printing.schedule_search.value().text(), HasSubstr("prints other lines"));
  const model::Trace asserting = runner::run(looking_at("assert"));
  EXPECT_TRUE(asserting.passed());
  EXPECT_THAT(asserting.schedule_search.value().text(), HasSubstr("failed the assertion"));
}

TEST(Search, BlamesNoScheduleForRounding) {
  const model::ScheduleSearch result = search(looking_at("rounding"));
  EXPECT_FALSE(result.found);
  EXPECT_EQ(result.tried, 16U);
  EXPECT_FALSE(result.partial);
}

TEST(Search, SaysWhatItLeftOut) {
  EXPECT_THAT(search(looking_at("large")).skipped, HasSubstr("more than 64 MB"));
  const model::ScheduleSearch many = search(looking_at("many"));
  EXPECT_EQ(many.launches, 256U);
  EXPECT_THAT(many.text(), HasSubstr("Other launches race too"));
}

TEST(UnwrittenValues, AreAFindingOnlyWhereALaunchPassesOneOn) {
  for (const Engine engine : engines()) {
    for (const auto& [name, harmful] : {std::pair("pick", 0U), {"pick1", 1U}, {"pick2", 1U}})
      EXPECT_EQ(runner::run(looking_at(name, engine)).findings.size(), harmful) << name;
  }
}

TEST(SavedLaunches, GiveTheVeryBlockThatARunKeeps) {
  for (const model::Schedule schedule : {model::Schedule::lockstep, model::Schedule::random}) {
    model::Request request = looking_at("blocks");
    request.settings.schedule = schedule;
    const model::Trace run = runner::run(request);
    ASSERT_EQ(run.block(2, 30), nullptr);
    request.detail.wanted_launch = 2;
    request.detail.wanted_block = 30;
    const model::Trace keeping = runner::run(request);
    ASSERT_NE(keeping.block(2, 30), nullptr);
    EXPECT_TRUE(pack_block(run.saved_launches->block(2, 30, {})) ==
                pack_block(*keeping.block(2, 30)));
  }
  EXPECT_EQ(runner::run(looking_at("blocks", Engine::probes_on_sim)).saved_launches, nullptr);
}

}  // namespace
}  // namespace smemlab

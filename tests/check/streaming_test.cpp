#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "check/kept_block.h"
#include "tests/check/synthetic.h"

namespace smemlab::test {
namespace {

using testing::ElementsAre;

/// Of 200 blocks, those from 70 on have a race.
class Streaming : public testing::Test {
 protected:
  Streaming() {
    for (Synthetic* block : {&clean, &racy}) {
      block->launch.grid.x = 200;
      const auto tile = block->array("tile", 64);
      block->store(3, all, tile, own);
      if (block == &clean) block->barrier();
      block->load(5, all, tile, [](int thread) { return 63 - thread; });
    }
    checker = check::make_checker(
        clean.program,
        {.launch = [&](const model::Launch& launch) { launches.push_back(launch.index); },
         .block = [&](const model::Block& block, const model::Launch&,
                      bool) { blocks.push_back(block.index); }});
  }
  void play(std::uint64_t block) const { (block < 70 ? clean : racy).play(*checker, block); }

  Synthetic clean;
  Synthetic racy;
  std::vector<std::uint32_t> launches;
  std::vector<std::uint64_t> blocks;
  std::unique_ptr<check::Checker> checker;
};

TEST_F(Streaming, TheOrderOfBlocksChangesNothing) {
  checker->begin_launch(clean.launch);
  std::atomic<int> left = 200;
  const auto work = [&] {
    for (int block = --left; block >= 0; block = --left) play(block);
  };
  std::array workers{std::thread(work), std::thread(work), std::thread(work)};
  for (std::thread& worker : workers) {
    worker.join();
  }
  checker->end_launch();

  const auto findings = checker->findings();
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].count, 130 * 64);
  EXPECT_EQ(findings[0].witnesses.back().moment, (model::Moment{0, 70, 3}));
  std::ranges::sort(blocks);
  EXPECT_EQ(blocks.size(), 17);
  EXPECT_EQ(blocks.back(), 70);
  EXPECT_THAT(checker->coverage(), testing::FieldsAre(1, 200, 200, 200 * 128, 0, IsEmpty(), 0));
  EXPECT_THAT(
      checker->lines(),
      ElementsAre(testing::FieldsAre(model::Location{0, 3}, 0, 200 * 64, 400, 400, 0, 0, 0, 0),
                  testing::FieldsAre(model::Location{0, 5}, 200 * 64, 0, 400, 400, 0, 0, 0, 0)));
}

TEST_F(Streaming, ALateLaunchIsKeptOnlyForANewFinding) {
  for (const std::uint32_t index : {1000, 1001, 1002}) {
    clean.launch.index = index;
    checker->begin_launch(clean.launch);
    play(index == 1000 ? 0 : 99);
    checker->end_launch();
  }
  EXPECT_THAT(launches, ElementsAre(1001));
  EXPECT_THAT(blocks, ElementsAre(99));
}

TEST_F(Streaming, ARaceIsFoundAcrossBatches) {
  checker->begin_launch(racy.launch);
  const auto block = checker->begin_block(0, 0);
  model::Activity batch = racy.activity;
  for (const model::Event& event : racy.activity.events) {
    batch.events = {event};
    block->observe(batch);
    ++batch.start;
  }
  block->finish(model::BlockEnd::finished);
  EXPECT_EQ(checker->findings().at(0).witnesses.at(0).moment.position, 2);
}

TEST_F(Streaming, ARecordingStopsForGoodWhenItsBudgetIsSpent) {
  check::Budget budget(clean.activity.bytes() + 1);
  {
    check::KeptBlock kept_block({}, budget);
    kept_block.append(clean.activity);
    EXPECT_FALSE(kept_block.block().truncated);
    kept_block.append(clean.activity);
    kept_block.append({.start = clean.activity.end()});
    EXPECT_TRUE(kept_block.block().truncated);
    EXPECT_EQ(kept_block.block().activity.end(), clean.activity.end());
    EXPECT_FALSE(budget.take(2));
  }
  EXPECT_TRUE(budget.take(clean.activity.bytes()));
}

}  // namespace
}  // namespace smemlab::test

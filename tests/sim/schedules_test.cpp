#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "tests/sim/kernels.h"

namespace smemlab::sim {
namespace {

using model::EventKind;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;

/// The ints that a kernel with one parameter leaves there.
std::vector<int> output(const Options& options, const std::string& kernel, const Shape& shape,
                        std::size_t count, Build build = Build::debug) {
  Kernels kernels(options, build);
  const auto out = kernels.zeros(count);
  const Seen seen = kernels.rig.launch(kernel, shape, out);
  EXPECT_FALSE(seen.failure) << seen.failure->problem.message;
  return kernels.rig.download<int>(out, count);
}

TEST(Schedules, LanesReconvergeAfterLoopsAndBranches) {
  for (const model::Schedule schedule :
       {model::Schedule::lockstep, model::Schedule::sequential, model::Schedule::reversed}) {
    const auto masks = output({schedule}, "reconverge", {.block = {32}}, 40);
    EXPECT_THAT(std::span(masks).first(32), Each(-1));
    EXPECT_THAT(std::span(masks).last(8), Each(0xFF));
  }
}

TEST(Schedules, OrderWarpsAndSidesAsTheirNamesSay) {
  const auto leaders = [](model::Schedule schedule) {
    const auto log = output({schedule}, "order", {.block = {64}}, 65);
    return std::vector{log[1], log[17], log[33], log[49]};
  };
  EXPECT_THAT(leaders(model::Schedule::lockstep), ElementsAre(0, 32, 1, 33));
  EXPECT_THAT(leaders(model::Schedule::sequential), ElementsAre(0, 1, 32, 33));
  EXPECT_THAT(leaders(model::Schedule::reversed), ElementsAre(33, 32, 1, 0));
}

TEST(Schedules, RandomDependsOnlyOnItsSeed) {
  const auto log = [](std::uint64_t seed) {
    return output({model::Schedule::random, seed}, "order", {.block = {128}}, 129);
  };
  EXPECT_EQ(log(7), log(7));
  EXPECT_NE(log(7), log(8));
}

TEST(Schedules, RandomBreaksCodeThatTrustsAWarpToKeepInStep) {
  const Shape sums{.grid = {8}, .block = {64}};
  const Shape tells{.grid = {16}, .block = {32}};
  EXPECT_THAT(output({}, "last_warp_sum", sums, 8), Each(64));
  EXPECT_THAT(output({}, "lane_zero_tells", tells, 512), Each(1));
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    EXPECT_THAT(output({model::Schedule::random, seed}, "last_warp_sum", sums, 8),
                Contains(testing::Ne(64)));
    EXPECT_THAT(output({model::Schedule::random, seed}, "lane_zero_tells", tells, 512),
                Contains(0));
  }
}

TEST(Waiting, BarriersReleaseAllLiveThreadsWhereverTheyWait) {
  for (const model::Schedule schedule : all_schedules) {
    EXPECT_THAT(output({schedule}, "two_barriers", {.block = {96}}, 48), Each(5));
  }
}

TEST(Waiting, LanesMeetAcrossBranchesAndOnlySyncwarpIsAnEvent) {
  for (const model::Schedule schedule : all_schedules) {
    Kernels kernels({schedule});
    const auto out = kernels.zeros(32);
    const Seen seen = kernels.rig.launch("half_warps", {.block = {30}}, out);
    EXPECT_THAT(kernels.rig.download<int>(out + (4 * 14), 4), ElementsAre(115, 14, 117, 16));
    std::vector<model::LaneMask> met;
    for (const auto& event : seen.blocks.at(0).events(EventKind::warp_sync))
      met.push_back(event.lanes);
    EXPECT_THAT(met, testing::UnorderedElementsAre(0xFFFF, 0x3FFF0000));
  }
}

TEST(Waiting, SpinningThreadsLetOthersGoOn) {
  for (const model::Schedule schedule : all_schedules) {
    for (const Build build : {Build::debug, Build::optimised}) {
      EXPECT_THAT(output({schedule}, "spin_lock", {.block = {96}}, 1, build), ElementsAre(96));
    }
    EXPECT_THAT(output({schedule}, "plain_flags", {.block = {64}}, 3), Each(1));
  }
}

TEST(Waiting, AKernelAndAHostThreadTalkThroughMappedMemory) {
  Kernels kernels;
  auto* mailbox = static_cast<int*>(kernels.device->allocate_mapped(3 * sizeof(int)));
  const std::jthread host([&] {
    while (std::atomic_ref(mailbox[0]) == 0) std::this_thread::yield();
    std::atomic_ref(mailbox[1]).store(41);
  });
  kernels.rig.launch("handshake", {}, mailbox);
  EXPECT_EQ(mailbox[2], 42);
}

void expect_language_results(std::span<const double> out, int t) {
  constexpr std::array fibonacci{0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89};
  const auto x = static_cast<double>(t);
  EXPECT_THAT(
      out, ElementsAre(
               t % 2 == 0 ? fibonacci.at(t) : -t, (-3 * ((t % 3) + 0.5)) + 'b', 5 * t, t | 3, x / 2,
               testing::DoubleNear(std::exp(x / 4) + std::pow(x, 1.5) + std::sin(1e6 * x), 2e-5),
               testing::DoubleNear(std::log(x + 1) + std::cos(x) + std::sqrt(x), 1e-14),
               (std::array{10, 11, 2, 13, -1, -1}[t % 6])));
}

TEST(Language, RecursionPointersStructsTilesAndMathsWorkUnderEverySchedule) {
  const struct {
    char tag = 'a';
    short scale = -3;
    std::array<double, 3> values{0.5, 1.5, 2.5};
  } pair;
  for (const model::Schedule schedule : all_schedules) {
    for (const Build build : {Build::debug, Build::optimised}) {
      Kernels kernels({schedule}, build);
      const auto out = kernels.zeros(2 * 8 * 12);
      const Seen seen = kernels.rig.launch("language", {.block = {12}}, out, pair);
      ASSERT_FALSE(seen.failure) << seen.failure->problem.message;
      EXPECT_TRUE(seen.blocks.at(0).strays.empty());
      for (int t = 0; t < 12; ++t)
        expect_language_results(kernels.rig.download<double>(out + (64 * t), 8), t);
    }
  }
}

TEST(Language, AnUnassignedVariableHoldsNothingOfAnEarlierBlock) {
  Kernels kernels;
  const auto out = kernels.zeros(3);
  const Seen seen = kernels.rig.launch("unassigned", {.grid = {3}}, out, 1);
  const int twice_garbage = static_cast<int>(2 * std::bit_cast<unsigned>(12345.679F));
  EXPECT_THAT(kernels.rig.download<int>(out, 3), ElementsAre(14, twice_garbage, twice_garbage));
  EXPECT_TRUE(seen.blocks.at(0).bad_values.empty());
  EXPECT_EQ(seen.blocks.at(1).bad_values.size(), 1U);
}

TEST(Language, PrintfGoesToStandardOutput) {
  Kernels kernels;
  testing::internal::CaptureStdout();
  kernels.rig.launch("print", {.block = {2}});
  EXPECT_EQ(testing::internal::GetCapturedStdout(),
            "-7| 2.50|hi|x  |10000000000|   0|-2|100%\n-7| 2.50|hi|x  |10000000000|   1|-2|100%\n");
}

}  // namespace
}  // namespace smemlab::sim

#include <gmock/gmock.h>

#include "analysis/related_races.h"
#include "tests/analysis/synthetic.h"

// The kinds that follow from how accesses are ordered.
namespace smemlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using trace::FindingKind;

constexpr auto mirrored = [](int thread) { return 63 - thread; };

class Ordering : public testing::Test, public Synthetic {
 protected:
  trace::Id tile = array("tile", 64);
};
using Race = Ordering;
using UninitializedRead = Ordering;
using RedundantWrite = Ordering;
using DivergentBarrier = Ordering;

TEST_F(Race, NamesBothAccessesAndMarksTheLaterOne) {
  store(3, all, tile, own);
  load(5, all, tile, mirrored);
  const auto race = only(FindingKind::race);
  EXPECT_EQ(
      race.message,
      "thread 0 reads `tile[63]` (line 5) while thread 63 writes it (line 3), with no barrier "
      "between");
  EXPECT_THAT(race.remedy, HasSubstr("`__syncthreads()` between line 3 and line 5"));
  EXPECT_EQ(race.count, 64);
  ASSERT_EQ(race.witnesses.size(), 2);
  EXPECT_EQ(race.witnesses[0].moment.position, 2);
  EXPECT_EQ(race.witnesses[1].moment.position, 3);
  EXPECT_THAT(kept.faults,
              ElementsAre(testing::FieldsAre(2, 0xFFFFFFFF, FindingKind::race, 1, 63),
                          testing::FieldsAre(3, 0xFFFFFFFF, FindingKind::race, 0, 31)));
}

TEST_F(Race, NeedsNoBarrierBetweenAThreadAndItself) {
  store(3, all, tile, own);
  load(4, all, tile, own);
  barrier();
  load(5, all, tile, mirrored);
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(Race, IsDecidedByteByByte) {
  store(3, all, tile, own, own, 1);
  load(4, all, tile, own, 1);
  EXPECT_THAT(summary(), IsEmpty());
  load(5, {0}, tile, 0, 2);
  EXPECT_THAT(summary(), ElementsAre("race 3 5"));
}

TEST_F(Race, CountsTheLanesOfOneInstruction) {
  store(3, {0, 1}, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("race 3"));
}

TEST(CrowdedWord, StillRacesWithEveryLaterThreadAndValue) {
  for (unsigned warp = 0; warp < 6; ++warp) {
    for (int value = 0; value < 6; ++value) {
      Synthetic block(6 * 32);
      const trace::Id bin = block.array("bin", 1);
      for (unsigned turn = 0; turn < 36; ++turn) block.store(3, {turn / 6 * 32}, bin, 0, turn % 6);
      block.store(5, {warp * 32}, bin, 0, value);
      EXPECT_THAT(block.summary(), testing::Contains("race 3 5")) << warp << " " << value;
    }
  }
}

TEST_F(Race, WithinAWarpAsksForSyncwarp) {
  store(3, {0}, tile, 0);
  load(5, {0, 31}, tile, 0);
  EXPECT_THAT(only(FindingKind::race).remedy, HasSubstr("`__syncwarp()`"));
}

TEST_F(Race, SyncwarpOrdersItsLanesAndThoseTheyMeetLater) {
  store(3, {0}, tile, 0);
  sync_warp(0, 0b0011);
  sync_warp(0, 0b0110);
  load(4, {0, 2}, tile, 0);
  load(5, {3}, tile, 0);
  sync_warp(0);
  sync_warp(1);
  load(6, {4}, tile, 0);
  load(7, {32}, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("race 3 5", "race 3 7"));
}

TEST_F(Race, AThreadThatExitedIsOrderedByWhatWaitedForIt) {
  store(3, all, tile, own);
  exit({16, 63});
  sync_warp(0, 0xFFFF);
  load(4, {0}, tile, 20);
  arrive(5, {0, 15});
  release(5);
  load(6, {0, 15}, tile, mirrored);
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(Race, AtomicsRaceOnlyWithPlainAccesses) {
  store(2, {0}, tile, 0);
  barrier();
  atomic(3, all, tile, 0);
  atomic(4, all, tile, 0);
  EXPECT_THAT(summary(), IsEmpty());
  load(5, {0}, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("race 3 5", "race 4 5"));
}

TEST_F(Race, AnIncrementRacesThoughAllStoreTheSameValue) {
  store(2, {0}, tile, 0, 0);
  barrier();
  load(3, all, tile, 0);
  store(3, all, tile, 0, 1);
  EXPECT_THAT(summary(), ElementsAre("race 3"));
  EXPECT_THAT(only(FindingKind::race).remedy, HasSubstr("`atomicAdd`"));
}

TEST_F(Race, KnowsTheReadThatStartsACompareAndSwapLoop) {
  source(3, "for (int old = *cell; old != atomicCAS(cell, old, old + 1);) old = *cell;");
  load(3, all, tile, 0);
  atomic(3, all, tile, 0);
  EXPECT_THAT(only(FindingKind::race).remedy, HasSubstr("start from any guess"));
}

TEST_F(Race, InALoopAsksForASecondBarrier) {
  store(3, all, tile, own);
  barrier(4);
  load(5, all, tile, mirrored);
  store(3, all, tile, own);
  EXPECT_THAT(only(FindingKind::race).remedy, HasSubstr("second barrier"));
}

TEST_F(Race, AnOverwrittenValueStillRaces) {
  store(3, {0}, tile, 0, 1);
  store(3, {0}, tile, 0, 2);
  store(3, {0}, tile, 0, 2);
  store(4, {32}, tile, 0, 2);
  EXPECT_THAT(summary(), ElementsAre("race 3 4"));
}

TEST_F(Race, IsToldWithOthersOfItsArrayThatCommonLinesLinkItTo) {
  const auto other = array("other", 64);
  store(3, all, tile, own);
  store(3, all, other, own);
  for (const unsigned line : {4, 5, 6}) load(line, all, tile, mirrored);
  for (const unsigned line : {7, 8}) load(line, all, other, mirrored);
  barrier();
  store(10, all, tile, own);
  load(11, all, tile, mirrored);
  const auto races = findings();
  std::vector<std::pair<std::size_t, std::vector<unsigned>>> told;
  for (const analysis::FindingGroup& group : analysis::group_related_races(races)) {
    auto& lines = told.emplace_back(group.others, std::vector<unsigned>()).second;
    for (const trace::Location place : group.locations) lines.push_back(place.line);
  }
  EXPECT_EQ(told, (decltype(told){{2, {3, 4, 5, 6}}, {0, {3, 7}}, {0, {3, 8}}, {0, {10, 11}}}));
}

TEST_F(RedundantWrite, IsNoRaceEvenIfEachThreadReadsItsOwnStore) {
  for (const Threads warp : {Threads{0, 31}, Threads{32, 63}}) {
    store(3, warp, tile, 0, 7);
    load(4, warp, tile, 0);
  }
  EXPECT_THAT(summary(), ElementsAre("redundant-write 3"));
  EXPECT_EQ(only(FindingKind::redundant_write).count, 63);
}

TEST_F(RedundantWrite, RemembersEachThreadThatComesAlone) {
  for (unsigned thread = 0; thread < 63; ++thread) store(3, {thread}, tile, 0, 7);
  for (unsigned thread = 0; thread < 63; ++thread) load(4, {thread}, tile, 0);
  load(5, {63}, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("race 3 5", "redundant-write 3"));
}

TEST_F(RedundantWrite, StillRacesWithAReaderThatDidNotStore) {
  store(3, {0, 31}, tile, 0, 7);
  load(4, {32}, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("race 3 4", "redundant-write 3"));
}

TEST_F(RedundantWrite, NeedsTwoThreadsOneIntervalAndTheWholeValue) {
  store(3, {0}, tile, 0, 7);
  store(3, {0}, tile, 0, 7);
  barrier();
  store(4, {1}, tile, 0, 7);
  store(5, {0, 1}, tile, 1, [](int thread) { return std::int64_t{thread} << 32; }, 8);
  EXPECT_THAT(summary(), ElementsAre("race 5"));
}

TEST_F(UninitializedRead, CountsTheLanesThatMiss) {
  store(3, {0, 59}, tile, own);
  barrier();
  load(5, all, tile, own);
  const auto finding = only(FindingKind::uninitialized_read);
  EXPECT_EQ(finding.message,
            "thread 60 reads `tile[60]` (line 5), but no thread of the block has written it");
  EXPECT_EQ(finding.count, 4);
  EXPECT_THAT(kept.faults, ElementsAre(testing::FieldsAre(6, 0xF0000000,
                                                          FindingKind::uninitialized_read, 0, 0)));
}

TEST_F(UninitializedRead, IsARaceIfItsWriteComesLate) {
  load(5, {0}, tile, 63);
  store(3, all, tile, own);
  EXPECT_THAT(summary(), ElementsAre("race 3 5"));
}

TEST_F(UninitializedRead, IsNotExcusedByAnOrderedWrite) {
  load(3, all, tile, own);
  store(3, all, tile, own);
  EXPECT_THAT(summary(), ElementsAre("uninitialized-read 3"));
}

TEST_F(UninitializedRead, BlamesEveryAtomicThatMayBeFirstAndNoLaterReader) {
  atomic(3, all, tile, 0);
  atomic(4, all, tile, 0);
  barrier();
  atomic(5, all, tile, 0);
  barrier();
  load(6, all, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("uninitialized-read 3", "uninitialized-read 4"));
}

TEST_F(UninitializedRead, ExplainsAnExternPointer) {
  program.arrays[tile].type = pointer_to(int_type);
  source(program.arrays[tile].declared.line, "extern __shared__ int* tile;");
  load(3, all, tile, 0, 8);
  EXPECT_THAT(only(FindingKind::uninitialized_read).remedy,
              HasSubstr("write `extern __shared__ int tile[];`"));
}

TEST_F(UninitializedRead, IgnoresPaddingButNotAMember) {
  const auto records = array("records", 2, padded_type);
  store(3, {0}, records, 0, 1, 1);
  store(3, {0}, records, 1);
  store(3, {0}, records, 8, 1, 1);
  load(4, {0}, records, 0, 8);
  EXPECT_THAT(summary(), IsEmpty());
  load(5, {0}, records, 1, 8);
  EXPECT_THAT(only(FindingKind::uninitialized_read).message,
              HasSubstr("has written `records[1].value`"));
}

TEST_F(UninitializedRead, IgnoresThePaddingOfAStructThatTheLineCastsTo) {
  const auto pool = dynamic_array("pool", 20, char_type);
  source(4, "out[0] = *(Padded*)(pool + 4);");
  source(5, "out[1] = *(Padded*)(pool + 12);");
  store(3, {0}, pool, 4, 1, 1);
  for (const unsigned line : {4, 6}) load(line, {0}, pool, 1);
  load(5, {0}, pool, 3);
  EXPECT_THAT(summary(), ElementsAre("uninitialized-read 5", "uninitialized-read 6"));
}

TEST_F(UninitializedRead, LearnsOfCarvedPaddingFromABlockThatFinishesLater) {
  const auto pool = dynamic_array("pool", 20, char_type);
  store(3, {0}, pool, 4, 1, 1);
  load(4, {0}, pool, 1);
  load(5, {0}, pool, 2);
  const trace::Activity without_samples = activity;
  pointer("records", 2, padded_type, {pool, launch.placements[pool].offset + 4});

  const auto checker = analysis::make_checker(program, {});
  checker->begin_launch(launch);
  const auto second = checker->begin_block(1, 0);
  second->observe(without_samples);
  second->finish(trace::BlockEnd::finished);
  play(*checker);
  checker->end_launch();
  const auto findings = checker->findings();
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].locations[0].line, 5);
  EXPECT_EQ(findings[0].count, 2);
}

TEST_F(DivergentBarrier, NamesBothBarriersAndNothingThatFollows) {
  arrive(3, {0, 31});
  arrive(6, {32, 63});
  release(6);
  load(7, all, tile, 0);
  store(8, all, tile, 0);
  EXPECT_THAT(summary(), ElementsAre("divergent-barrier 3 6"));
  EXPECT_EQ(only(FindingKind::divergent_barrier).message,
            "thread 0 and 31 others wait at the barrier at line 3, while thread 32 and 31 others "
            "wait at the barrier at line 6");
}

TEST_F(DivergentBarrier, TellsOneBarrierByItsCalls) {
  arrive(3, {0, 31}, trace::enter_call(0, 10));
  arrive(3, {32, 63}, trace::enter_call(0, 12));
  release(3);
  EXPECT_THAT(summary(), ElementsAre("divergent-barrier 3 10 12"));
  EXPECT_THAT(only(FindingKind::divergent_barrier).message, HasSubstr("called from line 12"));
}

TEST_F(DivergentBarrier, IsAlsoABarrierThatCanNeverComplete) {
  arrive(3, {0, 47});
  EXPECT_THAT(only(FindingKind::divergent_barrier, trace::BlockEnd::deadlocked).message,
              HasSubstr("16 threads can never"));
  EXPECT_THAT(findings(trace::BlockEnd::stopped), IsEmpty());
}

}  // namespace
}  // namespace smemlab::test

// What the pictures say of the lessons' values.
#include <gmock/gmock.h>

#include "course/catalogue.h"
#include "replay/flow/explanation.h"
#include "replay/opened_block.h"
#include "replay/player.h"
#include "tests/common/local_runs.h"

namespace smemlab::course {
namespace {

class Explanations : public testing::Test {
 protected:
  /// Of an element of a stage's run on the simulator, beside the fixed one.
  std::string of(const char* id, const char* stage, const char* moment, const char* element,
                 model::Schedule schedule = model::Schedule::sequential,
                 const Values& values = {}) {
    const Lesson lesson = load_catalogue().at(id);
    const model::Settings settings{.engine = model::Engine::sim, .schedule = schedule};
    player.show({replay::prepare(test::run_stage(lesson, {stage, values, settings})),
                 replay::prepare(test::run_stage(lesson, {"fixed", values, settings}))});
    EXPECT_TRUE(player.seek({.moment = moment, .why = element}));
    return replay::explain(player.side(0), player.side(0).subject.value(), player.reference_for(0));
  }

  replay::Player player;
};

TEST_F(Explanations, AMemberComesFromTheSameMember) {
  EXPECT_EQ(of("variable-shadowing", "buggy", "end", "out[5].z"),
            "out[5].z is 5: thread (0, 0) made it from chunk[5].z.");
}

TEST_F(Explanations, AMissingOutputNamesTheTestThatEndedItsLoop) {
  EXPECT_EQ(of("variable-shadowing", "buggy", "after barrier 6", "out[9].y"),
            "out[9].y should be 2, but was never written: thread (0, 0) stopped after testing "
            "counts[6], which is 3.");
  EXPECT_EQ(of("variable-shadowing", "buggy", "after barrier 6", "counts[6]"),
            "counts[6] is 3; that leaves 72 output cells unwritten.");
  EXPECT_THAT(of("variable-shadowing", "overrun", "end", "out[22]", model::Schedule::lockstep,
                 {{"cap", 220}, {"dip", 0}}),
              testing::EndsWith("after testing counts[22], which is out of bounds."));
}

TEST_F(Explanations, ATileThatIsFilledAgainCountsEachValue) {
  EXPECT_THAT(of("second-barrier", "fixed", "end", "out[0]", model::Schedule::lockstep,
                 {{"tile", 16}, {"rounds", 3}}),
              testing::EndsWith("made it from 96 values that passed through 32 cells of a and b."));
}

TEST_F(Explanations, AStoreThatWasDroppedIsNoSource) {
  of("pointer-offsets", "buggy", "end", "out[5]");
  const replay::Side& side = player.side(0);
  const std::vector<bool> behind = side.flow().behind(side.subject.value());
  std::set<std::string> values;
  for (replay::AccessId id = 0; id < *side.subject; ++id) {
    if (behind[id]) values.insert(side.flow().name_of(id) + " " + replay::value_text(side, id));
  }
  EXPECT_THAT(values, testing::ElementsAre("bias[0] 0", "corners[1].z 23", "limits[5] 6",
                                           "stride[0].y 0", "weights[5] 0", "window[0].w 0",
                                           "window[0].x 0", "window[0].y 0", "window[0].z 0"));
}

TEST_F(Explanations, ARaceIsBlamedOnlyForWhatItDidOrMayDo) {
  EXPECT_EQ(of("scan-races", "buggy", "end", "out[32]"),
            "out[32] is 49, not 33: thread 32 read before[31] after thread 31 had replaced it.");
  EXPECT_EQ(of("scan-races", "buggy", "end", "out[32]", model::Schedule::reversed),
            "out[32] is 33, right by luck: thread 32 read before[31] in a race.");
  EXPECT_EQ(of("scan-races", "adding", "after barrier 2", "after[1]"),
            "after[1] is 3: thread 1 made it from before[0], before[1] and after[1].");
}

TEST_F(Explanations, AStoreUnderAnotherNameSaysWhatItReplaced) {
  EXPECT_EQ(of("scan-races", "cleared", "after barrier 1", "after[0]"),
            "after[0] is 0: thread 0 wrote it over the 1 in before[0], which is the same memory.");
}

}  // namespace
}  // namespace smemlab::course

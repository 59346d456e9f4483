#include <gtest/gtest.h>

#include "scene/views/costs/time_table.h"
#include "tests/scene/examples.h"
#include "tests/scene/picture.h"

namespace smemlab::scene {
namespace {

TEST(TimeTable, PairsTheSidesByParameter) {
  const auto left = test::rounds_of_warps(1, 0);
  const auto right = test::rounds_of_warps(1, 0);
  left->timings = {{0, "k", {{"n", 1024}}, 9}, {0, "k", {{"n", 64}}, 3}};
  right->timings = {{0, "k", {{"n", 1024}}, 5}};
  const std::vector<std::shared_ptr<const model::Trace>> traces = {left, right};
  const TimeTable table = time_table(traces);
  EXPECT_EQ(table.parameter, "n");
  ASSERT_EQ(table.rows.size(), 2U);
  EXPECT_EQ(table.rows[0].name, "64");
  EXPECT_EQ(table.rows[0].sides[1], nullptr);
  EXPECT_EQ(table.rows[1].sides[1]->median_us, 5);
  EXPECT_EQ(duration_text(47.24), "47.2 \u00b5s");
  EXPECT_EQ(duration_text(999.7), "1 ms");
}

TEST_F(Picture, EveryTimeHasItsBarAtAnyWidth) {
  for (const int count : {6, 64}) {
    const auto trace = test::rounds_of_warps(1, 0);
    for (int n = 1; n <= count; ++n) {
      const double time = n == count ? 900 : 100;
      trace->timings.push_back({0, "k", {{"n", n}}, time, time, time});
    }
    player.show({trace});
    for (const float width : {200.0F, 374.0F, 1200.0F}) {
      size = {width, 520};
      show("timing");
      for (int n = 1; n <= count; ++n) {
        const Box slot = target(fmt::format("timing/left/{}", n)).box;
        const Colour fill = theme.category(1);
        EXPECT_TRUE(painted_near({slot.centre().x, slot.max.y - 1}, fill)) << n << " at " << width;
        if (n == count) {
          EXPECT_TRUE(painted_near({slot.centre().x, slot.min.y + 1}, fill)) << width;
        }
      }
    }
  }
}

TEST_F(Picture, AClickOnALaneGoesToItsAccess) {
  player.show({test::rounds_of_warps(1, 0)});
  player.seek(0, {0, 0, 4});
  show("banks");
  click("banks/left", 0.995F, 0.03F);
  EXPECT_EQ(player.side(0).point().position, 3U);
  EXPECT_EQ(player.side(0).lanes(), 1U << 31);
}

}  // namespace
}  // namespace smemlab::scene

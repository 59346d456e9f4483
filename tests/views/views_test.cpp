#include "gui/views/views.h"

#include <gtest/gtest.h>

#include <random>

#include "support/error.h"
#include "tests/views/examples.h"
#include "tests/views/pictures.h"

namespace smemlab::gui {
namespace {

TEST_F(Pictures, EveryViewDrawsAnyTraceAtAnySize) {
  std::mt19937 random(1);
  test::Script wild("a %s ##\nb\n", 40, 64);
  wild.scramble(random, 90);
  wild.trace.blocks[0].truncated = true;
  wild.trace.readbacks = {{"out##%n", 0, 1, 4000, std::vector<std::uint8_t>(2001, 7)},
                          {"", trace::no_id, 1, 0, {}}};
  const auto scrambled = wild.finish();
  const auto empty = std::make_shared<trace::Trace>();
  const std::vector<std::vector<std::shared_ptr<const trace::Trace>>> pairs = {
      {},
      {empty},
      {empty, scrambled},
      {scrambled, test::sweeps(64, 3)},
      {test::Script("a\n", 0, 1).finish(), test::sweeps(8, 0)}};
  for (const auto& traces : pairs) {
    player.show(traces);
    for (const ImVec2 size : {ImVec2(960, 240), ImVec2(70, 90), ImVec2(1900, 900)}) {
      window.size = size;
      for (const ViewInfo& info : view_list()) {
        player.colouring =
            static_cast<replay::Colouring>(random() % replay::colouring_names.size());
        player.step(static_cast<replay::Stride>(random() % 4), replay::Direction::forward);
        ImGui::GetIO().AddMousePosEvent(size.x * 0.3F, size.y * 0.6F);
        EXPECT_GT(show(info.name), 0) << info.name;
      }
    }
  }
  EXPECT_THROW(views.draw("nothing", *window.theme, player), Error);
}

TEST_F(Pictures, ClicksAndKeysMoveThePlayer) {
  player.show({test::sweeps(64, 5), test::sweeps(64, 5)});
  show("memory");
  window.click(views.cell_centre(1, 132).value());
  EXPECT_EQ(player.side(0).selected, (replay::ByteRange{132, 4}));
  show("cell");
  click("cell/left/1");
  EXPECT_EQ(player.side(1).point().position, 2);
  EXPECT_EQ(player.thread(0), 1);
  click("timeline/back");
  EXPECT_EQ(player.side(0).point().position, 1);
  window.press(ImGuiKey_End);
  EXPECT_EQ(player.side(1).point().position, 5);
}

TEST_F(Pictures, AStaleValueLeadsToTheStoreThatLeftIt) {
  test::Script script("store\nload\n", 32, 32);
  script.begin_block(0, 1);
  script.store(1, 0, 6666);
  script.begin_block(1, 0);
  for (int turn = 0; turn < 5; ++turn) script.load(2, 0);
  player.show({script.finish()});
  player.seek(0, trace::Moment{1, 0, 5});
  player.select(0, replay::ByteRange{12, 4});
  show("cell");
  click("cell/left/1");
  EXPECT_EQ(player.side(0).moment(), (trace::Moment{0, 1, 1}));
  EXPECT_EQ(player.thread(0), 3);
}

TEST_F(Pictures, AFrameDoesNotGrowWithTheTrace) {
  const auto vertices = [&](std::string_view view, std::shared_ptr<const trace::Trace> trace) {
    player.show({std::move(trace)});
    return show(view);
  };
  EXPECT_LT(vertices("memory", test::sweeps(64, 20'000)),
            vertices("memory", test::sweeps(64, 2'000)) * 1.2);
  EXPECT_LT(vertices("memory", test::sweeps(56 * 1024, 1792)),
            vertices("memory", test::sweeps(12 * 1024, 384)) * 2);
  window.size.y = 230;  // in taller rows, faults on other lanes fill further pixels
  const auto shorter = test::rounds_of_warps(3000, 1);
  const auto longer = test::rounds_of_warps(30'000, 1);
  for (const char* view : {"cell", "threads", "banks", "timing"}) {
    EXPECT_LT(vertices(view, longer), vertices(view, shorter) * 2) << view;
  }
}

}  // namespace
}  // namespace smemlab::gui

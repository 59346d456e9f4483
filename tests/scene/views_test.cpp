#include "scene/views.h"

#include <fmt/ranges.h>

#include <random>

#include "scene/painters/text.h"
#include "support/error.h"
#include "tests/scene/examples.h"
#include "tests/scene/picture.h"

namespace smemlab::scene {
namespace {

using testing::HasSubstr;
using testing::Not;

/// 32 threads store 700, 701 and so on to `data[64]`; the program copies back and prints.
std::shared_ptr<const model::Trace> one_store(const std::string& array = "data") {
  test::Script script("data[t] = 700 + t;\n", 64, 32);
  script.store(1, 0, 700);
  script.trace.program.arrays[0].name = array;
  script.trace.lines = {{{0, 1}, 32, 32, 1, 1, 0}};
  script.trace.readbacks = {{"sums", 0, 1, 4, {57, 48, 0, 0}}};
  script.trace.outcome.standard_output = "all done\n";
  return script.finish();
}

TEST_F(Picture, EachViewShowsWhatHappened) {
  player.show({one_store()});
  player.seek(0, {0, 0, 1});
  player.select(0, replay::ByteRange{12, 4});
  for (const auto& [view, text] : {std::pair("memory", "731\n"),
                                   {"cell", "data[3]"},
                                   {"threads", "write data[0]"},
                                   {"banks", "line 1"},
                                   {"layout", "end 256"},
                                   {"variables", "thread 0, at line 1"},
                                   {"output", "12345"},
                                   {"timing", "Shared writes\n32"}}) {
    show(view);
    EXPECT_THAT(words(), HasSubstr(text)) << view;
  }
  player.seek(0, {0, 0, 0});
  show("memory");
  EXPECT_THAT(words(), Not(HasSubstr("731\n")));
  EXPECT_THAT([] { view_named("nothing"); },
              testing::ThrowsMessage<Error>(HasSubstr("memory, cell")));
}

TEST_F(Picture, AHistoryFoldsAnAccessThatRepeats) {
  test::Script script("store\nload\n", 64, 32);
  script.store(1, 0, 700);
  for (int turn = 0; turn < 50; ++turn)
    script.access(model::EventKind::load, 2, 0, ~0U, std::identity{});
  player.show({script.finish()});
  player.seek(0, {0, 0, 51});
  player.select(0, replay::ByteRange{12, 4});
  size = {400, 140};
  show("cell");
  EXPECT_THAT(words(), HasSubstr("thread 3\nreads\n703\n50 times\n"));
  EXPECT_EQ(scene.overflow, Point{});
  player.seek(0, {0, 0, 9});
  show("cell");
  EXPECT_THAT(words(), HasSubstr("\n8 of 50 times\n"));
}

TEST_F(Picture, AHistoryGivesNoOneValueForLanesThatDiffer) {
  test::Script script("store\n", 64, 32);
  script.access(model::EventKind::store, 1, 0, 0b11, [](unsigned) { return 3; }, 700);
  player.show({script.finish()});
  player.seek(0, {0, 0, 1});
  player.select(0, replay::ByteRange{12, 4});
  show("cell");
  EXPECT_THAT(words(), HasSubstr("write\ndifferent values\n"));
}

TEST_F(Picture, PrintedTextIsWrappedAndNotCut) {
  test::Script script("store\n", 64, 32);
  script.trace.outcome.standard_output = std::string(3000, 'x') + " and the end\n";
  player.show({script.finish()});
  size = {400, 2000};
  show("output");
  EXPECT_EQ(std::ranges::count(words(), 'x'), 3000 + std::ranges::count("exit", 'x'));
  EXPECT_THAT(words(), HasSubstr("end\n"));
  EXPECT_EQ(scene.overflow, Point{});
}

TEST_F(Picture, BytesThatNoKernelHadAreNoOutput) {
  auto trace = std::make_shared<model::Trace>();
  trace->readbacks = {{.size = 4, .bytes = {57, 48, 0, 0}}};
  trace->outcome.standard_output = "all wrong\n";
  player.show({trace});
  show("output");
  EXPECT_THAT(words(), HasSubstr("No kernel ran."));
  EXPECT_THAT(words(), HasSubstr("all wrong"));
  EXPECT_THAT(words(), Not(HasSubstr("57")));
}

TEST_F(Picture, RoundsThatHaveNoRoomAreCounted) {
  constexpr int rounds = 12;
  for (int faulty = 0; faulty < rounds; ++faulty) {
    test::Script script("store\nsync\n", 32, 32);
    for (int round = 0; round < rounds; ++round) {
      if (round == faulty) {
        script.trace.blocks[0].faults.push_back(
            {script.trace.blocks[0].activity.end(), 1, model::FindingKind::misaligned});
      }
      script.store(1, 0, 100 * round);
      script.barrier(2);
    }
    player.show({script.finish()});
    for (const float height : {320.0F, 360.0F, 450.0F, 700.0F}) {
      size = {400, height};
      show("rounds");
      auto told = std::ranges::count_if(scene.targets, [](const Target& each) {
        return each.name.starts_with("rounds/") && each.name.ends_with("/0");
      });
      const std::string all = words();
      for (const std::string_view line : split_lines(all)) {
        if (line.find(" round") != std::string_view::npos) told += std::stoi(std::string(line));
      }
      EXPECT_EQ(told, rounds) << height << ": " << all;
      EXPECT_NO_THROW(std::ignore = target(fmt::format("rounds/left/{}/0", faulty))) << height;
    }
  }
}

std::vector<std::vector<std::shared_ptr<const model::Trace>>> odd_traces(std::mt19937& random) {
  test::Script wild("a %s ##\nb\n", 40, 64);
  wild.scramble(random, 90);
  wild.trace.blocks[0].truncated = true;
  wild.trace.readbacks = {{"out##%n", 0, 1, 4000, std::vector<std::uint8_t>(2001, 7)},
                          {"", model::no_id, 1, 0, {}}};
  const auto scrambled = wild.finish();
  const auto empty = std::make_shared<model::Trace>();
  return {{},
          {empty},
          {empty, scrambled},
          {scrambled, test::sweeps(64, 3)},
          {test::Script("a\n", 0, 1).finish(), test::sweeps(8, 0)}};
}

/// Uses a target in each way that it offers, at its centre.
void use(const Target& target, std::mt19937& random) {
  const Point at = target.box.centre();
  if (target.tip) target.tip(at);
  const auto way = random() % 5;
  if (way == 0 && target.wheel) return target.wheel(at, {0, -1});
  if (way == 1 && target.zoom) return target.zoom(at, 1);
  if (way == 2 && target.drag) return target.drag(at, {9, -9});
  if (target.choose && !target.choices.empty())
    return target.choose(random() % target.choices.size());
  if (target.click) target.click(at);
}

TEST_F(Picture, EveryViewSaysSomethingOfAnyTraceAtAnySizeHoweverItIsUsed) {
  std::mt19937 random(1);
  for (const auto& traces : odd_traces(random)) {
    player.show(traces);
    for (int round = 0; round < 30; ++round) {
      size = std::array{Point{960, 240}, Point{70, 90}, Point{1900, 900}}[round % 3];
      for (const ViewInfo& info : view_list()) {
        player.colouring =
            static_cast<replay::Colouring>(random() % replay::colouring_names.size());
        player.step(static_cast<replay::Stride>(random() % 4), replay::Direction::forward);
        show(info.name);
        ASSERT_TRUE(size.x < 100 || !words().empty()) << info.name;
        const std::string drawn = to_svg(scene, 0, "");
        ASSERT_EQ(drawn.find("=\"nan"), std::string::npos) << info.name;
        ASSERT_EQ(drawn.find("=\"inf"), std::string::npos) << info.name;
        if (!scene.targets.empty()) use(scene.targets[random() % scene.targets.size()], random);
      }
    }
  }
}

TEST_F(Picture, TheThreePaintersShowTheSameValues) {
  player.show({one_store()});
  player.seek(0, {0, 0, 1});
  show("memory");
  const auto view = view_named("memory").make();
  const std::string file = svg_file(*view, player, ThemeKind::light, size, "on the simulator");
  const std::string terminal =
      fmt::format("{} ", fmt::join(text_picture(*view, player, 0, 60), " "));
  for (int value = 700; value < 732; ++value) {
    EXPECT_THAT(words(), HasSubstr(fmt::format("\n{}\n", value)));
    EXPECT_TRUE(file.find(fmt::format(">{}<", value)) != std::string::npos) << value;
    EXPECT_THAT(terminal, HasSubstr(fmt::format(" {} ", value)));
  }
  EXPECT_EQ(std::ranges::count(terminal, '?'), 32);
  EXPECT_THAT(text_picture(*view, player, 0, 60), testing::Each(testing::SizeIs(testing::Le(60))));
  EXPECT_TRUE(file.find("simulator") != std::string::npos);
}

TEST_F(Picture, ANameStaysTextInAnSvgFile) {
  player.show({one_store("<b>&\"\x01\xE9")});
  const std::string file =
      svg_file(*view_named("memory").make(), player, ThemeKind::dark, size, "<b>");
  EXPECT_TRUE(file.find("&#60;b&#62;&#38;&#34;\uFFFD\uFFFD") != std::string::npos);
  EXPECT_EQ(file.find("<b>"), std::string::npos);
}

}  // namespace
}  // namespace smemlab::scene

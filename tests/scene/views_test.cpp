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

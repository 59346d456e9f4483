// Real keys and clicks, in a seeded random order, through every lesson. It is there for the
// sanitizers, and holds each picture that it comes by to a plain replay.
#include <gmock/gmock.h>
#include <imgui_internal.h>

#include <random>

#include "support/platform.h"
#include "tests/common/lesson_ids.h"
#include "tests/gui/screen_reader.h"
#include "tests/gui/window_driver.h"

namespace smemlab::gui {
namespace {

class RandomWalk : public WindowTest, public testing::WithParamInterface<std::string> {
 protected:
  using Move = std::pair<const char*, std::function<void()>>;

  void walk() {
    std::vector<Move> moves{
        {"present", [this] { press({"F5"}); }},
        {"go on", [this] { go_on(); }},
        {"go on", [this] { go_on(); }},
        {"go on", [this] { go_on(); }},
        {"go back", [this] { press({"Prior"}); }},
        {"jump", [this] { click_any({"slide "}); }},
        {"reveal", [this] { click_any({"answer ", "Show the other side", "Hint", "Solution"}); }},
        {"adjust", [this] { adjust(); }},
        {"edit", [this] { edit(); }},
        {"explore", [this] { explore(); }},
        {"click a cell", [this] { click_any({"flow/", "rounds/", "memory/", "phases"}); }},
        {"move in time", [this] { press({one_of({"Home", "End", "Left", "Right"})}); }},
        {"change the view", [this] { press({fmt::format("ctrl+{}", 1 + (random_() % 9))}); }},
        {"enlarge the code", [this] { press({"z", "z"}); }},
    };
    std::ranges::shuffle(moves, random_);
    std::string way;
    for (const auto& [name, make] : moves) {
      way += fmt::format(", {}", name);
      SCOPED_TRACE(way);
      make();
      wait_for_rest();
      expect_true_pictures();
    }
  }

  std::mt19937 random_;

 private:
  std::string one_of(std::vector<std::string> names) { return names[random_() % names.size()]; }

  void go_on() {
    if (session().beside(replay::Direction::forward).value_or(presentation::Place()).lesson ==
        GetParam())
      press({"Next"});
  }

  /// One of the landmarks in view whose names start so, if there is any.
  void click_any(std::initializer_list<std::string_view> starts) {
    wait_for_rest();
    std::vector<std::string> names;
    for (const auto& [name, area] : application->landmarks().all()) {
      if (!area.clipped &&
          std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); }))
        names.push_back(name);
    }
    if (!names.empty()) click(one_of(names));
    wait_for_rest();
  }

  void close_menus() {
    while (!ImGui::GetCurrentContext()->OpenPopupStack.empty()) press({"Escape"});
  }

  void adjust() {
    click_any({"Adjust"});
    click_any({"parameter ", "Recording", "Simulator", "Schedule"});
    click_any({"reversed", "random"});
    close_menus();
  }

  void edit() {
    press({"ctrl+e"});
    click("source 0");
    press({"ctrl+End"});
    type(random_() % 3 == 0 ? " no code" : " // a remark");
    press({"Escape"});
    wait_for_rest();
    press({"ctrl+e"});
  }

  void explore() {
    press({"ctrl+e"});
    for (int step = 0; step < 3; ++step) {
      click_any({"tab ", "flow/", "rounds/", "memory/"});
      close_menus();
      press({one_of(
          {"Left", "Right", "Down", "shift+Left", "bracketright", "bracketleft", "f", "l"})});
    }
    press({"ctrl+e"});
  }

  void expect_true_pictures() {
    ASSERT_EQ(session().focus.screen, ScreenKind::lesson);
    ScreenReader reader(session(), application->views(), application->landmarks());
    reader.listen();
    redraw();
    const std::vector<test::SeenSide> sides = reader.sides();
    for (std::size_t at = 0; at < sides.size(); ++at) {
      const auto side = session().comparison.playback.side_of(at);
      if (!side || column(at).old() ||
          scene::view_named(session().focus.view).traits.of_whole_run ||
          player().side(*side).point().lane != replay::Point::all_lanes)
        continue;
      if (const model::Block* block = test::block_named(*column(at).trace, sides[at].origin))
        test::expect_true_cells({column(at).trace, *block}, sides[at], player().colouring);
    }
  }
};

/// SMEMLAB_WALK_SEED gives other walks than the usual ones.
TEST_P(RandomWalk, ShowsNothingFalseAndTouchesNoFreedMemory) {
  const std::string seed = GetParam() + platform::variable("SMEMLAB_WALK_SEED");
  std::seed_seq sequence(seed.begin(), seed.end());
  random_.seed(sequence);
  open(GetParam());
  walk();
}

INSTANTIATE_TEST_SUITE_P(RealWindow, RandomWalk, testing::ValuesIn(test::lesson_ids()),
                         test::name_of_lesson);

}  // namespace
}  // namespace smemlab::gui

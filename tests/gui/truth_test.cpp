// Every slide and stop of every lesson, as the window draws it at 1280x720.
#include <gmock/gmock.h>

#include "gui/screens/screen.h"
#include "gui/views/painter.h"
#include "presentation/direction.h"
#include "support/files.h"
#include "tests/common/lesson_ids.h"
#include "tests/common/local_runs.h"
#include "tests/gui/headless.h"
#include "tests/gui/screen_reader.h"

namespace smemlab::gui {
namespace {

scene::Scene paint_afresh(const test::SeenPicture& picture, replay::Player& player,
                          std::size_t side) {
  const scene::ViewInfo& view = scene::view_named(picture.view);
  static std::unique_ptr<scene::View> made;  // which the scene's targets refer to
  made = presentation::make_plain_view(view);
  return lay_out(*made, player, scene::Theme(ThemeKind::light, presentation::enlargement_of(view)),
                 window_medium, picture.size, side);
}

/// The whole screen, with keys and clicks but without a display.
class LessonWalk {
 public:
  LessonWalk(const std::string& lesson, bool from_recordings)
      : session_({.runs = test::local_runs,
                  .settings = {.engine = model::Engine::sim},
                  .recording = from_recordings,
                  .data = data_.path()}) {
    window_.draw_whole = [this] {
      screen_.prepare({1280, 720}, 1);
      ImGui::NewFrame();
      window_.landmarks.begin_frame();
      screen_.draw();
    };
    session_.open_lesson(lesson);
  }

  /// As a student: by the marks of the slides, with a click on each answer.
  void study() {
    for (std::size_t index = 0; index < slides(); ++index) {
      rest();
      click(fmt::format("slide {}", index + 1));
      judge_slide(index, false);
      const presentation::Secrets secrets = session_.visit->secrets();
      if (!secrets.pending()) continue;
      click(secrets.outcome ? "answer A" : "Show the other side");
      judge_slide(index, true);
    }
  }

  /// As a lecturer. Presenting starts the slide afresh, with the runs that are there already.
  void present() {
    session_.visit->go_to(0);
    rest();
    window_.press(ImGuiKey_F5);
    for (std::size_t index = 0; index < slides(); ++index) {
      if (index > 0) window_.press(ImGuiKey_PageDown);
      judge_slide(index, false);
      if (!session_.visit->secrets().pending()) continue;
      window_.press(ImGuiKey_PageDown);
      judge_slide(index, true);
    }
  }

  test::Referee referee{paint_afresh};

 private:
  std::size_t slides() { return presentation::slide_count(session_.visit->lesson()); }
  replay::Player& player() { return session_.comparison.playback.player; }

  void rest() {
    session_.settle();
    window_.settle(2);
  }

  void click(const std::string& landmark) {
    const auto area = window_.landmarks.find(landmark);
    ASSERT_TRUE(area) << landmark;
    window_.click({(area->min.x + area->max.x) / 2, (area->min.y + area->max.y) / 2});
    ImGui::GetIO().AddMousePosEvent(0, 0);
  }

  std::vector<test::SeenSide> look() {
    reader_.listen();
    window_.settle(1);
    reader_.stop();
    return reader_.sides();
  }

  void judge_slide(std::size_t index, bool revealed) {
    rest();
    ASSERT_EQ(session_.visit->index(), index);
    const Slide slide = presentation::slide_of(session_.visit->lesson(), index, {}, revealed);
    SCOPED_TRACE(
        fmt::format("slide {}{}: {}", index + 1, revealed ? ", revealed" : "", slide.title));
    EXPECT_THAT(session_.notices.all(), testing::IsEmpty());
    EXPECT_FALSE(session_.comparison.playback.scene_missed());
    EXPECT_FALSE(session_.visit->offer());
    expect_text_in_view(slide);
    if (!slide.scene.has_picture) return;
    const std::vector<test::SeenSide> sides = look();
    referee.judge(slide, sides);
    referee.judge_names(slide, sides, reader_.code());
    if (player().size() == 0 || (revealed && session_.presenting())) return;

    const presentation::Timeline timeline = presentation::timeline_of(player(), slide.scene.view);
    if (timeline.stops.size() == 1) return;
    window_.tap(ImGuiKey_Home);
    for (const presentation::Stop& stop : timeline.stops) {
      if (stop.label == "this moment") continue;
      SCOPED_TRACE("at " + stop.label);
      ASSERT_EQ(player().side(timeline.leader).point().position, stop.position);
      referee.judge(slide, look());
      window_.tap(ImGuiKey_RightArrow);
    }
    if (!session_.presenting()) judge_sources(slide);
    timeline.go_to(player(), timeline.present);
    direct(player(), slide);
  }

  /// Only a student, who can scroll, sees the explanation of a wrong answer.
  void expect_text_in_view(const Slide& slide) {
    std::vector<std::string> wanted;
    if (slide.step != nullptr) wanted.emplace_back("step text");
    if (slide.question() != nullptr) {
      wanted.push_back(fmt::format("answer {}", char('A' + slide.question()->answers.size() - 1)));
      if (slide.revealed) wanted.emplace_back("explanation");
    }
    if (slide.revealed && !session_.presenting()) wanted.clear();
    for (const std::string& control : slide.scene.controls) {
      EXPECT_FALSE(slide.pins(control)) << control << " does nothing";
      wanted.push_back(control == "engine"     ? "Simulator"
                       : control == "schedule" ? "Schedule"
                                               : "parameter " + control);
    }
    for (const std::string& name : wanted) {
      const auto area = window_.landmarks.find(name);
      EXPECT_TRUE(area && !area->clipped) << name << " is not in view";
    }
  }

  /// Clicks the first, the middle and the last of the left side's cells that are stores.
  void judge_sources(const Slide& slide) {
    std::vector<test::SeenSide> sides = look();
    if (sides[0].pictures.size() != 1 || player().side(0).block() == nullptr ||
        sides[0].position != player().side(0).block()->activity.end())
      return;
    const auto stores = [&] {
      std::vector<test::SeenText> found;
      std::ranges::copy_if(
          sides[0].pictures[0].texts, std::back_inserter(found), [](const test::SeenText& seen) {
            return seen.tip.ends_with("Click for its sources.") && !window_name_of(seen).empty();
          });
      return found;
    };
    for (std::size_t part = 0; part < 3 && !stores().empty(); ++part) {
      const test::SeenText cell = stores()[part * (stores().size() - 1) / 2];
      if (!window_.landmarks.find(window_name_of(cell))) return;
      click(window_name_of(cell));
      sides = look();
      test::SeenSources seen{cell.element(), reader_.sentence};
      for (const test::SeenText& text : sides[0].pictures[0].texts) {
        if (text.outlined && !text.element().empty()) seen.outlined.insert(text.element());
      }
      referee.judge_sources(slide, sides, seen);
      referee.judge(slide, sides);
    }
  }

  static std::string window_name_of(const test::SeenText& cell) {
    return "flow/left/" + cell.element();
  }

  TemporaryFolder data_;
  Session session_;
  Preferences preferences_;
  Requests requests_;
  Headless window_{{1280, 720}};
  Screen screen_{Screen::Role::main, session_, preferences_, requests_};
  ScreenReader reader_{session_, screen_.views(), window_.landmarks};
};

class BuiltInLessonInTheWindow : public testing::TestWithParam<std::string> {};

TEST_P(BuiltInLessonInTheWindow, ShowsNothingFalse) {
  for (const bool from_recordings : {false, true}) {
    SCOPED_TRACE(from_recordings ? "from recordings" : "on the simulator");
    LessonWalk walk(GetParam(), from_recordings);
    walk.study();
    SCOPED_TRACE("presenting");
    walk.present();
    EXPECT_GT(walk.referee.numbers_checked, 0);
    if (GetParam() == "tour") {
      EXPECT_GT(walk.referee.sources_checked, 0);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Truth, BuiltInLessonInTheWindow, testing::ValuesIn(test::lesson_ids()),
                         test::name_of_lesson);

}  // namespace
}  // namespace smemlab::gui

// Every slide and stop of every lesson, as a browser shows its page at 1280x720.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "pages/edition.h"
#include "presentation/figures.h"
#include "process/process.h"
#include "scene/painters/svg.h"
#include "support/files.h"
#include "tests/common/lesson_ids.h"
#include "tests/common/local_runs.h"
#include "tests/common/paths.h"
#include "tests/truth/referee.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

constexpr int no_browser = 77;

scene::Scene paint_afresh(const test::SeenPicture& picture, replay::Player& player,
                          std::size_t side) {
  const scene::ViewInfo& view = scene::view_named(picture.view);
  static std::unique_ptr<scene::View> made;  // which the scene's targets refer to
  made = presentation::make_plain_view(view);
  return lay_out(*made, player,
                 scene::Theme(scene::ThemeKind::light, presentation::enlargement_of(view)),
                 scene::svg_medium, picture.size, side);
}

std::vector<test::SeenSide> sides_in(const json& stop, const presentation::Slide& slide) {
  const std::vector figures = presentation::figures_of(slide.scene.view);
  std::vector<test::SeenSide> sides;
  for (const json& card : stop) {
    test::SeenSide& side = sides.emplace_back(
        test::SeenSide{card["title"], card["origin"], card["outcome"], card["position"]});
    for (const json& figure : card["pictures"]) {
      test::SeenPicture picture{figures.at(side.pictures.size()).view->name,
                                {figure["width"], figure["height"]}};
      for (const json& text : figure["texts"]) picture.texts.push_back({text["text"], text["tip"]});
      side.pictures.push_back(std::move(picture));
    }
  }
  return sides;
}

void judge_state(test::Referee& referee, const course::Lesson& lesson, const json& state) {
  const presentation::Slide slide =
      presentation::slide_of(lesson, state["slide"], {}, state["revealed"]);
  SCOPED_TRACE(fmt::format("slide {}{}: {}", state["slide"].get<int>() + 1,
                           slide.revealed ? ", revealed" : "", slide.title));
  EXPECT_GE(state["codeSize"], 15);
  referee.judge_names(slide, sides_in(state["stops"].front(), slide), state["code"]);
  for (const json& stop : state["stops"]) referee.judge(slide, sides_in(stop, slide));
  for (const json& click : state["sources"]) {
    referee.judge_sources(
        slide, sides_in(state["stops"].back(), slide),
        {click["element"], click["sentence"], click["listed"].get<std::set<std::string>>()});
  }
}

class BuiltInLessonOnAPage : public testing::TestWithParam<std::string> {};

TEST_P(BuiltInLessonOnAPage, ShowsNothingFalse) {
  const course::Catalogue catalogue = course::load_catalogue();
  const course::Lesson& lesson = catalogue.at(GetParam());
  const TemporaryFolder folder;
  const std::string page = lesson_page(test::local_runs, lesson, {.engine = model::Engine::sim});
  write_file(folder.path() / "page.html", page);
  const process::Finished reader =
      process::run_tool({{SMEMLAB_NODE, test::data("browser/read_page.mjs"),
                          folder.path() / "page.html", folder.path() / "seen.json"}},
                        std::chrono::seconds(300));
  if (reader.status == no_browser) GTEST_SKIP() << "chromium is not on the PATH";
  ASSERT_EQ(reader.status, 0) << reader.output;

  test::Referee referee(paint_afresh);
  for (const json& state : json::parse(read_file(folder.path() / "seen.json")))
    judge_state(referee, lesson, state);
  EXPECT_GT(referee.numbers_checked, 0);
  const std::string_view markup = std::string_view(page).substr(0, page.find("</main>"));
  for (const std::string_view paragraph : split_lines(markup)) {
    if (paragraph.find("Explore") == std::string_view::npos) continue;
    EXPECT_THAT(paragraph, testing::HasSubstr("In the window")) << "a page's Explore has no editor";
  }
}

INSTANTIATE_TEST_SUITE_P(Truth, BuiltInLessonOnAPage, testing::ValuesIn(test::lesson_ids()),
                         test::name_of_lesson);

}  // namespace
}  // namespace smemlab::web

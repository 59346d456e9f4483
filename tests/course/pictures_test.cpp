// The picture of every step of every lesson, at the sizes that the lesson screen gives it.
#include <gmock/gmock.h>

#include "course/catalogue.h"
#include "presentation/direction.h"
#include "presentation/figures.h"
#include "replay/opened_block.h"
#include "runs/recorded_runs.h"
#include "scene/views.h"
#include "tests/common/local_runs.h"
#include "tests/scene/picture.h"

namespace smemlab::course {
namespace {

using scene::Box;
using scene::Point;

/// One side's picture in windows of 1280x720, 1440x900 and 1920x1080.
constexpr std::array<Point, 3> sizes{{{374, 520}, {426, 700}, {584, 880}}};

struct Words {
  Box box;
  Box clip;
  std::string text;
};

void add_words(const scene::Shapes& shapes, Point offset, Box clip, std::vector<Words>& all) {
  for (const scene::Shape& shape : shapes) {
    if (const auto* group = std::get_if<scene::Group>(&shape)) {
      add_words(*group->shapes, {offset.x + group->offset.x, offset.y + group->offset.y},
                group->clip.moved(offset).within(clip), all);
    }
    const auto* text = std::get_if<scene::Text>(&shape);
    if (text != nullptr && !text->text.empty())
      all.push_back({text->box.moved(offset), clip, text->text});
  }
}

/// The part of a line of text that has ink.
Box ink_of(Box line) {
  const float air = line.height() / 6;
  return {{line.min.x + 1, line.min.y + air}, {line.max.x - 1, line.max.y - air}};
}

bool overlap(Box one, Box other) {
  const Box both = one.within(other);
  return both.width() > 0 && both.height() > 0;
}

void expect_legible(const scene::Scene& scene) {
  std::vector<Words> all;
  add_words(scene.shapes, {}, {{}, scene.size}, all);
  EXPECT_FALSE(all.empty());
  EXPECT_EQ(scene.overflow, Point{}) << "some of it must be scrolled to";
  for (const Words& words : all) {
    const Box ink = ink_of(words.box);
    EXPECT_TRUE(ink.within(words.clip.inset(-1)) == ink) << "clipped: " << words.text;
    EXPECT_GE(words.box.height(), 15) << "small: " << words.text;
    for (const Words& other : std::span(all.data(), &words))
      EXPECT_FALSE(overlap(ink, ink_of(other.box))) << words.text << " over " << other.text;
  }
  for (const scene::Target& target : scene.targets) {
    if (target.name != "sentence") continue;
    std::string drawn;
    for (const Words& words : all) {
      if (target.box.contains(words.box.centre())) drawn += (drawn.empty() ? "" : " ") + words.text;
    }
    EXPECT_EQ(drawn, target.tip({}));
  }
}

/// One view of a step, as the lesson screen lays it out.
class StepPicture {
 public:
  StepPicture(const SceneSpec& spec, replay::Player& player, Point size)
      : player_(player),
        view_(presentation::make_plain_view(scene::view_named(spec.view))),
        size_(size) {
    const scene::ViewInfo& view = scene::view_named(spec.view);
    theme_ = scene::Theme(scene::ThemeKind::light, presentation::enlargement_of(view));
    if (player.size() == 1 || view.traits.is_wide) size_.x *= 2;
    if (player.size() == 2 && view.traits.is_wide) size_.y /= 2;
  }

  [[nodiscard]] scene::Scene of_side(std::size_t side) const {
    return lay_out(*view_, player_, theme_,
                   {.text_width = scene::svg_medium.text_width, .interactive = true}, size_, side);
  }

 private:
  replay::Player& player_;
  std::unique_ptr<scene::View> view_;
  scene::Theme theme_;
  Point size_;
};

/// The cells of `flow`, by their element's name.
std::map<std::string, Box> cells_of(const scene::Scene& scene) {
  std::map<std::string, Box> cells;
  for (const scene::Target& target : scene.targets) {
    if (target.name.starts_with("flow/"))
      cells[target.name.substr(target.name.find('/', 5) + 1)] = target.box;
  }
  return cells;
}

/// A reveal moves nothing, and the eye finds an element in the same place on both sides.
void expect_one_geometry(const StepPicture& picture, replay::Player& player) {
  player.second_side_hidden = true;
  const auto alone = cells_of(picture.of_side(0));
  player.second_side_hidden = false;
  const auto left = cells_of(picture.of_side(0));
  const auto right = cells_of(picture.of_side(1));
  EXPECT_TRUE(left == alone);
  std::size_t compared = 0;
  for (const auto& [name, box] : left) {
    if (!right.contains(name)) continue;
    ++compared;
    EXPECT_TRUE(box == right.at(name)) << name;
  }
  EXPECT_GT(compared, 0);
}

/// Whether a cell of `flow` has the bytes of an access. It may be drawn under another name.
bool is_drawn(const std::map<std::string, Box>& cells, const replay::Side& side,
              replay::AccessId id) {
  const replay::Flow::Access& access = side.flow()[id];
  const bool is_input = access.place.space != model::Space::shared &&
                        access.kind == model::EventKind::load && access.writer == replay::no_access;
  return std::ranges::any_of(side.flow().areas(), [&](const replay::Area& area) {
    return area.cell_at(access.place) &&
           cells.contains((is_input ? "read " : "") + area.name_of(side.program(), access.place));
  });
}

/// After a click on a cell, it is still there, and each source is in sight or else is counted.
void expect_sources_in_sight(const StepPicture& picture, replay::Player& player,
                             std::size_t index) {
  const replay::Side& side = player.side(index);
  const auto cells = cells_of(picture.of_side(index));
  std::size_t turn = 0;
  for (const auto& [name, box] : cells) {
    if (turn++ % (1 + (cells.size() / 12)) != 0) continue;
    const scene::Scene before = picture.of_side(index);
    const auto target = std::ranges::find_if(before.targets, [&](const scene::Target& each) {
      return each.lights_up && each.name.ends_with("/" + name);
    });
    if (target == before.targets.end()) continue;
    target->click(target->box.centre());
    const scene::Scene after = picture.of_side(index);
    const auto shown = cells_of(after);
    EXPECT_TRUE(shown.contains(name)) << name << " is gone after a click on it";
    const replay::AccessId subject = side.subject.value();
    if (side.flow()[subject].kind == model::EventKind::load ||
        side.flow()[subject].harm.kind != replay::Harm::Kind::none)
      continue;
    std::vector<Words> all;
    add_words(after.shapes, {}, {{}, after.size}, all);
    const bool counts_more = std::ranges::any_of(all, [](const Words& words) {
      return testing::Value(words.text, testing::ContainsRegex(" more outlined| \\+[0-9]+$"));
    });
    for (const replay::AccessId source : side.flow().sources(subject)) {
      if (source == subject || side.flow()[source].area == model::no_id) continue;
      EXPECT_TRUE(is_drawn(shown, side, source) ||
                  (counts_more && side.flow().sources(subject).size() > 1))
          << name << " comes from " << side.flow().name_of(source);
    }
  }
}

void expect_subject_in_sight(const SceneSpec& spec, const replay::Side& side,
                             const scene::Scene& scene) {
  if (spec.why.empty()) return;
  ASSERT_TRUE(side.subject) << spec.why;
  if (side.flow()[*side.subject].event >= side.point().position) return;
  EXPECT_TRUE(spec.view == "flow"
                  ? is_drawn(cells_of(scene), side, *side.subject)
                  : std::ranges::count(scene.targets, side.subject, &scene::Target::access) != 0)
      << spec.why << " is not in view";
}

void expect_good_pictures(const Lesson& lesson, const SceneSpec& spec, replay::Player& player) {
  for (const Point size : sizes) {
    SCOPED_TRACE(size.x);
    EXPECT_TRUE(presentation::direct(player, {.lesson = &lesson, .scene = spec}));
    const StepPicture picture(spec, player, size);
    if (spec.view == "flow" && player.size() == 2) expect_one_geometry(picture, player);
    expect_subject_in_sight(spec, player.side(0), picture.of_side(0));
    for (std::size_t side = 0; side < player.size(); ++side) expect_legible(picture.of_side(side));
    if (spec.view != "flow" || size != sizes[0]) continue;
    for (std::size_t side = 0; side < player.size(); ++side)
      expect_sources_in_sight(picture, player, side);
  }
}

TEST(BuiltInLessonPictures, AreWholeAndLegibleAtThreeSizes) {
  const runs::RecordedRuns timed_runs;
  for (const Lesson& lesson : load_catalogue().lessons) {
    for (const Step& step : lesson.steps) {
      SCOPED_TRACE(lesson.id + ": " + step.title);
      const SceneSpec& spec = step.scene;
      std::vector<std::shared_ptr<const model::Trace>> traces;
      for (const std::string& stage : {spec.left, spec.right}) {
        if (stage.empty() || !lesson.stage(stage).compile_error.empty()) continue;
        if (spec.view == "timing") {
          traces.push_back(timed_runs.find(stage_request(lesson, {stage, spec.values})));
          ASSERT_NE(traces.back(), nullptr);
          continue;
        }
        traces.push_back(replay::prepare(test::run_stage(
            lesson,
            {stage,
             spec.values,
             {.engine = model::Engine::sim, .schedule = spec.schedule, .seed = spec.seed}})));
      }
      if (traces.empty() || !spec.has_picture) continue;
      replay::Player player;
      player.show(traces);
      expect_good_pictures(lesson, spec, player);
    }
  }
}

}  // namespace
}  // namespace smemlab::course

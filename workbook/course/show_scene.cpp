#include "course/show_scene.h"

#include "replay/layout.h"

namespace smemlab::course {
namespace {

void select_first_cell(replay::Player& player, const std::string& phrase) {
  for (std::size_t i = 0; i < player.size(); ++i) {
    const replay::Side& side = player.side(i);
    const std::vector<replay::ByteRange> cells = replay::find_cells(side, phrase);
    if (!cells.empty()) return player.select(i, side.layout().cell_at(cells.front().offset).range);
  }
}

}  // namespace

bool show_scene(replay::Player& player, const SceneSpec& scene) {
  replay::Viewpoint wanted{scene.moment, scene.cells, scene.colouring, scene.right_moment,
                           scene.why};
  if (player.size() == 1 && player.side(0).trace().label != scene.left) {
    wanted.moment = scene.right_moment.empty() ? scene.moment : scene.right_moment;
  }
  const bool found = player.seek(wanted);
  if (scene.view == "cell" && !scene.cells.empty()) select_first_cell(player, scene.cells.front());
  return found;
}

const SceneSpec* summary_scene(const Lesson& lesson) {
  for (const Step& step : lesson.steps) {
    if (step.scene.summary) return &step.scene;
  }
  return nullptr;
}

bool is_lucky(const Stage& stage, const model::Trace& trace) {
  return stage.right_output == false && trace.passed();
}

}  // namespace smemlab::course

#include "pages/staging.h"

#include "course/show_scene.h"
#include "pages/cards.h"
#include "pages/code.h"
#include "pages/markup.h"
#include "pages/page.h"

namespace smemlab::web {
namespace {

/// Whether the player stands where the scene says.
bool direct(replay::Player& player, const std::vector<std::shared_ptr<const model::Trace>>& traces,
            const course::SceneSpec& scene) {
  player.show(traces);
  return player.size() == 0 || course::show_scene(player, scene) || scene.moment == "end";
}

}  // namespace

course::SceneSpec scene_of_section(const course::Lesson& lesson, std::size_t index) {
  if (index < lesson.steps.size()) return lesson.steps[index].scene;
  const std::size_t after = index - lesson.steps.size();
  if (after > 1) throw Error("the lesson has no such step");
  course::SceneSpec scene = lesson.opening;
  scene.moment.clear();
  if (const course::SceneSpec* summary = summary_scene(lesson)) {
    if (after == 0) scene = *summary;
    scene.view = summary->view;
  }
  scene.left = after == 0 ? lesson.opening.left : course::exercise_of(lesson).faulty.id;
  scene.right = after == 0 ? lesson.opening.right : "";
  scene.values = lesson.opening.values;
  scene.schedule = lesson.opening.schedule;
  scene.seed = lesson.opening.seed;
  scene.needs_simulator = lesson.opening.needs_simulator;
  scene.hide_right = false;
  scene.lines.clear();
  return scene;
}

Staging::Staging(const runs::Runs& runs, const course::Lesson& lesson,
                 const model::Settings& settings, const Job& job, course::Edits edits)
    : runs_(runs), lesson_(lesson), settings_(settings), job_(job), edits_(std::move(edits)) {}

const Staging::Run& Staging::run(const course::StageRun& stage_run, bool wants_times) {
  const course::Stage& stage = lesson_.stage(stage_run.stage);
  const bool edited = stage_run.edits.contains(stage.kernel);
  model::Request request = stage_request(lesson_, stage_run);
  if (edited) request.may_rebuild_host = false;
  const std::pair key(request.key(), wants_times);
  if (const auto known = done_.find(key); known != done_.end()) return known->second;
  Run made;
  if (wants_times && !edited)
    made.trace = recordings_.find(stage_request(lesson_, {stage.id, stage_run.values}));
  try {
    if (!made.trace) {
      runs::Result result = runs_.run(request, job_);
      made.trace = std::make_shared<model::Trace>(
          edited && result.past_limit() ? std::move(result).so_far() : std::move(result).trace());
    }
  } catch (const model::CompileError& error) {
    if (stage.compile_error.empty() && !edited) throw;
    made.error = error.what();
  }
  return done_[key] = std::move(made);
}

std::vector<const Staging::Run*> Staging::runs_for(const course::SceneSpec& scene,
                                                   const model::Settings& settings) {
  std::vector<const Run*> made;
  for (const std::string& id : {scene.left, scene.right}) {
    if (!id.empty())
      made.push_back(&run({id, scene.values, scene_settings(scene, settings), edits_},
                          scene.view == "timing"));
  }
  return made;
}

std::string Staging::sources(const course::Stage& stage, const course::SceneSpec& scene) const {
  const auto edit = edits_.find(stage.kernel);
  const std::string text = edit == edits_.end() ? lesson_.source(stage.kernel) : edit->second;
  return folded("The whole kernel", listing({text, scene.lines_in(text)}));
}

std::string Staging::stages_of(const course::SceneSpec& scene, Album& album, bool secret) {
  std::vector<const Run*> shown;
  std::vector<std::shared_ptr<const model::Trace>> traces;
  replay::Player player;
  const auto stage_with = [&](const model::Settings& settings) {
    shown = runs_for(scene, settings);
    traces.clear();
    for (const Run* each : shown) traces.push_back(each->trace);
    return direct(player, traces, scene);
  };
  bool reached = stage_with(settings_);
  // A GPU may hide the symptom, and a page can't offer to run again.
  if (traces[0] && traces[0]->provenance.engine == "gpu" && scene.view != "timing" &&
      (!reached || is_lucky(lesson_.stage(scene.left), *traces[0]))) {
    model::Settings simulated = settings_;
    simulated.engine = model::Engine::sim;
    reached = stage_with(simulated);
  }

  std::vector<std::string_view> views{scene.view};
  if (scene.view == "cell") views.insert(views.begin(), "memory");
  std::string cards;
  for (std::size_t column = 0, side = 0; column < shown.size(); ++column) {
    const course::Stage& stage = lesson_.stage(column == 0 ? scene.left : scene.right);
    const std::string title = stage.title + (edits_.contains(stage.kernel) ? " (edited)" : "");
    cards += traces[column]
                 ? run_card(title, player.side(side++), views.size(), sources(stage, scene))
                 : error_card(title, shown[column]->error);
  }
  if (!reached)
    cards += "<p class=\"missed\">This run does not reach the moment that the step describes.</p>";

  std::string attributes = attribute("view", scene.view) +
                           (secret && scene.hide_right ? attribute("hides-right", "") : "");
  if (player.size() == 0) return stages(cards, attributes);
  attributes += attribute("film", std::to_string(album.add_film(player, views)));
  if (secret) {
    direct(player, traces, scene);
    player.tells_cause = false;
    player.second_side_hidden = scene.hide_right;
    attributes += attribute("secret-film", std::to_string(album.add_film(player, views)));
  }
  return stages(cards, attributes);
}

std::string Staging::stages_of(const course::StageRun& stage_run, const std::string& title,
                               std::string_view view, Album& album) {
  const Run& made = run(stage_run);
  if (!made.trace) return stages(error_card(title, made.error));
  replay::Player player;
  player.show({made.trace});
  const std::string one = run_card(title, player.side(0), 1, "");
  return stages(one, attribute("film", std::to_string(album.add_film(player, std::array{view}))));
}

}  // namespace smemlab::web

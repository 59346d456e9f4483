#include "gui/state/lesson_visit.h"

#include <algorithm>
#include <utility>

#include "workbook/recording.h"
#include "workbook/show_scene.h"

namespace smemlab::gui {
namespace {

RunOptions options_for(const workbook::Scene& scene, RunOptions options) {
  options.settings.schedule = scene.schedule;
  options.settings.seed = scene.seed;
  options.optimised = false;
  return options;
}

bool is_lucky(const workbook::Stage& stage, const trace::Trace& trace) {
  return stage.right_output == false && trace.passed();
}

}  // namespace

LessonVisit::LessonVisit(std::shared_ptr<const workbook::Lesson> lesson, Workshop workshop,
                         Overrides overrides)
    : lesson_(std::move(lesson)),
      shop_(workshop),
      recording_(std::make_shared<std::vector<trace::Trace>>()),
      overrides_(std::move(overrides)) {
  shop_.notices.attempt([&] { progress_ = shop_.progress.load(lesson_->id); });
  shop_.notices.attempt(
      [&] { recording_ = std::make_shared<std::vector<trace::Trace>>(load_recording(*lesson_)); });
}

std::string LessonVisit::page_title(std::size_t page) const {
  if (page < summary_page()) return lesson_->steps[page].title;
  return page == summary_page() ? "The rule to remember" : "Exercise";
}

const workbook::Step* LessonVisit::step() const {
  return page_ < summary_page() ? &lesson_->steps[page_] : nullptr;
}

workbook::Scene LessonVisit::scene_of(std::size_t page) const {
  workbook::Scene scene = page < summary_page() ? lesson_->steps[page].scene : lesson_->opening;
  if (page > summary_page()) {
    scene.left = lesson_->exercise->faulty.id;
    scene.right = progress_.solution_shown ? lesson_->exercise->solution.id : "";
    return scene;
  }
  for (const auto& [name, value] : overrides_.values) scene.values[name] = value;
  scene.schedule = overrides_.schedule.value_or(scene.schedule);
  scene.seed = overrides_.seed.value_or(scene.seed);
  return scene;
}

TraceSource LessonVisit::source_for(const workbook::Scene& scene) const {
  const Engines& engines = shop_.bench.engines;
  const bool simulate = scene.needs_simulator && engines.machine.compiles();
  return simulate ? TraceSource::simulator : engines.preferred;
}

void LessonVisit::go_to(std::size_t page) {
  page_ = std::min(page, pages() - 1);
  workbook::Scene scene = scene_of(page_);
  answer_.reset();
  if (const workbook::Step* now = step(); now != nullptr && now->question && !presenting_) {
    const auto chosen = progress_.answers.find(now->title);
    if (chosen != progress_.answers.end() && chosen->second < now->question->answers.size()) {
      answer_ = chosen->second;
      scene.hide_right = false;
    }
  }
  shop_.focus.show_view(scene.view);
  if (at_exercise()) shop_.focus.emphasis = Emphasis::source;
  show(std::move(scene));
  anticipate_next_page();
  record([&](workbook::LessonProgress& progress) {
    progress.step = page_;
    progress.finished = progress.finished || page_ + 1 >= summary_page();
  });
}

void LessonVisit::show(workbook::Scene scene, const workbook::Values& forced) {
  std::vector<Plan> plans = plans_for(scene, forced);
  scene_ = std::move(scene);
  Bench& bench = shop_.bench;
  bench.engines.source = source_for(scene_);
  bench.engines.options = options_for(scene_, bench.engines.options);
  bench.playback.direct([this](replay::Player& player) { return direct(player); });
  bench.playback.hide_right(scene_.hide_right);
  bench.show(std::move(plans));
}

bool LessonVisit::direct(replay::Player& player) const {
  if (step() != nullptr) return workbook::show_scene(player, scene_);
  const auto chosen =
      std::ranges::find_if(lesson_->steps, [](const auto& step) { return step.scene.summary; });
  if (at_exercise() || chosen == lesson_->steps.end() ||
      !workbook::show_scene(player, chosen->scene)) {
    player.seek_opening();
  }
  return true;
}

void LessonVisit::anticipate_next_page() {
  const Engines& engines = shop_.bench.engines;
  if (page_ + 1 == pages()) return;
  const workbook::Scene next = scene_of(page_ + 1);
  if (source_for(next) != TraceSource::simulator)
    return;  // A GPU may be shared: ask only for need.
  RunOptions options = options_for(next, engines.options);
  options.settings.engine = runner::Engine::sim;
  std::vector<Recipe> recipes;
  for (const Plan& plan : plans_for(next)) {
    if (!plan.edited()) recipes.push_back(plan.recipe(options));
  }
  shop_.bench.anticipate(std::move(recipes));
}

/// The GPU's recording. But where nothing can be run, the simulator's has to do what a live run or
/// an offer would: show a step about one schedule, or a symptom that the GPU hid.
runner::Settings LessonVisit::recording_for(const workbook::Scene& scene) const {
  if (shop_.bench.engines.machine.compiles() || step() == nullptr) return {};
  const trace::Trace* on_gpu = find_recorded(*recording_, *lesson_, {scene.left, scene.values});
  const bool shows_it = on_gpu != nullptr && !is_lucky(lesson_->stage(scene.left), *on_gpu);
  if (shows_it && !scene.needs_simulator) return {};
  return {.engine = runner::Engine::sim, .schedule = scene.schedule, .seed = scene.seed};
}

std::vector<Plan> LessonVisit::plans_for(const workbook::Scene& scene,
                                         const workbook::Values& forced) {
  const runner::Settings recorded_as = recording_for(scene);
  std::vector<Plan> plans;
  for (const std::string& id : {scene.left, scene.right}) {
    if (id.empty()) continue;
    const workbook::Stage& stage = lesson_->stage(id);
    const workbook::StageRun run{
        .stage = id, .values = scene.values, .settings = recorded_as, .overrides = forced};
    Plan& plan =
        plans.emplace_back(stage_plan(lesson_, run, document(stage.kernel), document(stage.host)));
    if (const trace::Trace* recorded = find_recorded(*recording_, *lesson_, run)) {
      plan.recorded = SharedTrace(recording_, recorded);
    }
  }
  return plans;
}

SharedDocument LessonVisit::document(const std::filesystem::path& file) {
  SharedDocument& document = documents_[file];
  if (!document) {
    document = std::make_shared<Document>(Document::Kind::lesson_file, file.generic_string(),
                                          lesson_->root / file, shop_.drafts);
  }
  return document;
}

void LessonVisit::set_value(const std::string& parameter, std::int64_t value, double pause) {
  scene_.values[parameter] = value;
  shop_.bench.show(plans_for(scene_), pause);
}

void LessonVisit::choose_stage(std::size_t column, const std::string& stage) {
  (column == 0 ? scene_.left : scene_.right) = lesson_->stage(stage).id;
  shop_.bench.show(plans_for(scene_));
}

void LessonVisit::choose_answer(std::size_t answer) {
  answer_ = answer;
  show_right_side();
  record([&](workbook::LessonProgress& progress) { progress.answers[step()->title] = answer; });
}

bool LessonVisit::has_secret() const {
  const bool unanswered = step() != nullptr && step()->question && !answer_;
  return unanswered || (scene_.hide_right && !scene_.right.empty());
}

void LessonVisit::reveal() {
  if (presenting_ && step() != nullptr && step()->question && !answer_) {
    const auto& answers = step()->question->answers;
    answer_ = std::ranges::find(answers, true, &workbook::Answer::correct) - answers.begin();
  }
  show_right_side();
}

void LessonVisit::show_right_side() {
  scene_.hide_right = false;
  shop_.bench.playback.hide_right(false);
}

void LessonVisit::set_presenting(bool presenting) { presenting_ = presenting; }

std::optional<Offer> LessonVisit::offer() const {
  const Bench& bench = shop_.bench;
  if (bench.working() || bench.columns().empty()) return std::nullopt;
  const Column& column = bench.columns()[0];
  if (!column.trace || column.trace->provenance.engine != "gpu" || column.plan.edited()) {
    return std::nullopt;
  }
  const bool lucky = is_lucky(lesson_->stage(scene_.left), *column.trace);
  if (!lucky && !bench.playback.scene_missed()) return std::nullopt;
  const SharedTrace& recorded = column.plan.recorded;
  return Offer{.reason = lucky ? "This GPU happened to give the right output: the mistake is still "
                                 "there, but the symptom is hidden."
                               : "On this GPU, the moment that this step describes did not come.",
               .simulator = bench.obstacle(TraceSource::simulator).empty(),
               .recording = bench.obstacle(TraceSource::recording).empty() && recorded &&
                            recorded != column.trace && !(lucky && recorded->passed())};
}

void LessonVisit::accept_offer(TraceSource source) {
  Bench& bench = shop_.bench;
  bench.engines.source = source;
  bench.engines.options = options_for(scene_, bench.engines.options);
  bench.run();
}

void LessonVisit::start_again() {
  shop_.progress.reset(lesson_->id);
  progress_ = {};
  go_to(0);
}

void LessonVisit::record(const std::function<void(workbook::LessonProgress&)>& change) {
  change(progress_);
  if (presenting_) return;
  shop_.notices.attempt([&] { progress_ = shop_.progress.update(lesson_->id, change); });
}

}  // namespace smemlab::gui

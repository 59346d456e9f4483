#include "gui/state/lesson_visit.h"

#include <algorithm>
#include <utility>

#include "course/show_scene.h"

namespace smemlab::gui {
namespace {

RunOptions options_for(const course::SceneSpec& scene, RunOptions options) {
  options.settings.schedule = scene.schedule;
  options.settings.seed = scene.seed;
  options.optimised = false;
  options.wanted.reset();
  return options;
}

}  // namespace

LessonVisit::LessonVisit(std::shared_ptr<const course::Lesson> lesson, VisitContext context,
                         Overrides overrides)
    : lesson_(std::move(lesson)),
      context_(context),

      overrides_(std::move(overrides)) {
  context_.notices.attempt([&] { progress_ = context_.progress.load(lesson_->id); });
}

SharedTrace LessonVisit::find_recorded(const model::Request& request) const {
  SharedTrace recorded;
  context_.notices.attempt([&] { recorded = recordings_.find(request); });
  return recorded;
}

std::string LessonVisit::page_title(std::size_t page) const {
  if (page < summary_page()) return lesson_->steps[page].title;
  return page == summary_page() ? "The rule to remember" : "Exercise";
}

const course::Step* LessonVisit::step() const {
  return page_ < summary_page() ? &lesson_->steps[page_] : nullptr;
}

course::SceneSpec LessonVisit::scene_of(std::size_t page) const {
  course::SceneSpec scene = page < summary_page() ? lesson_->steps[page].scene : lesson_->opening;
  if (page >= summary_page()) {
    if (const course::SceneSpec* summary = summary_scene(*lesson_)) scene.view = summary->view;
  }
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

TraceSource LessonVisit::source_for(const course::SceneSpec& scene) const {
  const Engines& engines = context_.comparison.engines;
  const bool simulate = scene.needs_simulator && engines.machine.compiles();
  if (simulate) return TraceSource::simulator;
  const bool needs_times =
      scene.view == "timing" && engines.preferred == TraceSource::simulator &&
      find_recorded(stage_request(*lesson_, {scene.left, scene.values})) != nullptr;
  return needs_times ? TraceSource::recording : engines.preferred;
}

void LessonVisit::go_to(std::size_t page) {
  page_ = std::min(page, pages() - 1);
  course::SceneSpec scene = scene_of(page_);
  answer_.reset();
  if (const course::Step* now = step(); now != nullptr && now->question && !presenting_) {
    answer_ = progress_.answer_to(*now);
    if (answer_) scene.hide_right = false;
  }
  context_.focus.picture = picture_views[0];
  context_.focus.code_enlarged = false;
  context_.focus.show_view(scene.view);
  if (at_exercise()) context_.focus.emphasis = Emphasis::source;
  show(std::move(scene));
  anticipate_next_page();
  record([&](course::LessonProgress& progress) {
    progress.step = page_;
    progress.finished = progress.finished || page_ + 1 >= summary_page();
  });
}

void LessonVisit::show(course::SceneSpec scene, const course::Values& forced) {
  std::vector<Plan> plans = plans_for(scene, forced);
  scene_ = std::move(scene);
  Comparison& comparison = context_.comparison;
  comparison.engines.source = source_for(scene_);
  comparison.engines.options = options_for(scene_, comparison.engines.options);
  comparison.playback.direct([this](replay::Player& player) { return direct(player); });
  comparison.playback.hide_right(scene_.hide_right);
  comparison.playback.player.tells_cause =
      !has_secret() && (!at_exercise() || progress_.solution_shown);
  comparison.show(std::move(plans));
}

bool LessonVisit::direct(replay::Player& player) const {
  if (step() != nullptr) return course::show_scene(player, scene_);
  const course::SceneSpec* summary = summary_scene(*lesson_);
  if (at_exercise() || summary == nullptr || !course::show_scene(player, *summary)) {
    player.seek_opening();
  }
  return true;
}

void LessonVisit::anticipate_next_page() {
  const Engines& engines = context_.comparison.engines;
  if (page_ + 1 == pages()) return;
  const course::SceneSpec next = scene_of(page_ + 1);
  if (source_for(next) != TraceSource::simulator)
    return;  // A GPU may be shared: ask only for need.
  RunOptions options = options_for(next, engines.options);
  options.settings.engine = model::Engine::sim;
  std::vector<model::Request> requests;
  for (const Plan& plan : plans_for(next)) {
    if (!plan.edited()) requests.push_back(plan.completed(*plan.request, options));
  }
  context_.comparison.anticipate(std::move(requests));
}

/// The GPU's recording. But where nothing can be run, the simulator's has to do what a live run or
/// an offer would: show a step about one schedule, or a symptom that the GPU hid.
model::Settings LessonVisit::recording_for(const course::SceneSpec& scene) const {
  if (context_.comparison.engines.machine.compiles() || step() == nullptr) return {};
  const SharedTrace on_gpu = find_recorded(stage_request(*lesson_, {scene.left, scene.values}));
  const bool shows_it = on_gpu != nullptr && !is_lucky(lesson_->stage(scene.left), *on_gpu);
  if (shows_it && !scene.needs_simulator) return {};
  return {.engine = model::Engine::sim, .schedule = scene.schedule, .seed = scene.seed};
}

std::vector<Plan> LessonVisit::plans_for(const course::SceneSpec& scene,
                                         const course::Values& forced) {
  const model::Settings recorded_as = recording_for(scene);
  std::vector<Plan> plans;
  for (const std::string& id : {scene.left, scene.right}) {
    if (id.empty()) continue;
    const course::Stage& stage = lesson_->stage(id);
    const course::StageRun run{
        .stage = id, .values = scene.values, .settings = recorded_as, .overrides = forced};
    Plan& plan =
        plans.emplace_back(stage_plan(*lesson_, run, document(stage.kernel), document(stage.host)));
    plan.recorded = find_recorded(*plan.request);
  }
  return plans;
}

SharedDocument LessonVisit::document(const std::filesystem::path& file) {
  SharedDocument& document = documents_[file];
  if (!document) {
    document = std::make_shared<Document>(Document::Kind::lesson_file, file.generic_string(),
                                          lesson_->root / file, context_.drafts);
  }
  return document;
}

void LessonVisit::set_value(const std::string& parameter, std::int64_t value, double pause) {
  scene_.values[parameter] = value;
  context_.comparison.show(plans_for(scene_), pause);
}

void LessonVisit::choose_stage(std::size_t column, const std::string& stage) {
  (column == 0 ? scene_.left : scene_.right) = lesson_->stage(stage).id;
  context_.comparison.show(plans_for(scene_));
}

void LessonVisit::choose_answer(std::size_t answer) {
  answer_ = answer;
  show_right_side();
  record([&](course::LessonProgress& progress) { progress.answers[step()->id] = answer; });
}

bool LessonVisit::has_secret() const {
  const bool unanswered = step() != nullptr && step()->question && !answer_;
  return unanswered || (scene_.hide_right && !scene_.right.empty());
}

void LessonVisit::reveal() {
  if (presenting_ && step() != nullptr && step()->question && !answer_) {
    const auto& answers = step()->question->answers;
    answer_ = std::ranges::find(answers, true, &course::Answer::correct) - answers.begin();
  }
  show_right_side();
}

void LessonVisit::show_right_side() {
  scene_.hide_right = false;
  context_.comparison.playback.hide_right(false);
  context_.comparison.playback.player.tells_cause = true;
}

void LessonVisit::set_presenting(bool presenting) { presenting_ = presenting; }

std::optional<Offer> LessonVisit::offer() const {
  const Comparison& comparison = context_.comparison;
  if (comparison.working() || comparison.columns().empty()) return std::nullopt;
  const Column& column = comparison.columns()[0];
  if (!column.trace || column.trace->provenance.engine != "gpu" || column.plan.edited()) {
    return std::nullopt;
  }
  const bool lucky = is_lucky(lesson_->stage(scene_.left), *column.trace);
  if (!lucky && !comparison.playback.scene_missed()) return std::nullopt;
  const SharedTrace& recorded = column.plan.recorded;
  return Offer{.reason = lucky ? "This GPU happened to give the right output: the mistake is still "
                                 "there, but the symptom is hidden."
                               : "On this GPU, the moment that this step describes did not come.",
               .simulator = comparison.obstacle(TraceSource::simulator).empty(),
               .recording = comparison.obstacle(TraceSource::recording).empty() && recorded &&
                            recorded != column.trace && !(lucky && recorded->passed())};
}

void LessonVisit::accept_offer(TraceSource source) {
  Comparison& comparison = context_.comparison;
  comparison.engines.source = source;
  comparison.engines.options = options_for(scene_, comparison.engines.options);
  comparison.run();
}

void LessonVisit::start_again() {
  context_.progress.reset(lesson_->id);
  progress_ = {};
  go_to(0);
}

void LessonVisit::record(const std::function<void(course::LessonProgress&)>& change) {
  change(progress_);
  if (presenting_) return;
  context_.notices.attempt([&] { progress_ = context_.progress.update(lesson_->id, change); });
}

}  // namespace smemlab::gui

#include "gui/state/lesson_visit.h"

#include <algorithm>
#include <utility>

#include "presentation/direction.h"

namespace smemlab::gui {
namespace {

RunOptions options_for(const Slide& slide, RunOptions options) {
  options.settings.schedule = slide.scene.schedule;
  options.settings.seed = slide.scene.seed;
  options.optimised = false;
  options.wanted.reset();
  return options;
}

}  // namespace

LessonVisit::LessonVisit(std::shared_ptr<const course::Lesson> lesson, VisitContext context,
                         Overrides overrides)
    : lesson_(std::move(lesson)),
      context_(context),
      overrides_(std::move(overrides)),
      slide_(slide_of(*lesson_, 0, overrides_)) {
  if (!context_.presenting)
    context_.notices.attempt([&] { progress_ = context_.progress.load(lesson_->id); });
}

presentation::Code LessonVisit::code() const {
  return code_of(
      slide_, [&](const auto& file) { return documents_.at(file)->text(); },
      context_.comparison.traces());
}

void LessonVisit::go_to(std::size_t index) {
  index_ = std::min(index, presentation::slide_count(*lesson_) - 1);
  const bool is_step = index_ < presentation::rule_slide(*lesson_);
  answer_ =
      is_step && !context_.presenting ? progress_.answer_to(lesson_->steps[index_]) : std::nullopt;
  show(slide_of(*lesson_, index_, overrides_,
                is_step ? answer_.has_value() : progress_.solution_shown));
  context_.focus.start_with(slide_.scene.view);
  if (at_exercise()) context_.focus.emphasis = Emphasis::source;
  anticipate_next_slide();
  record([&](course::LessonProgress& progress) {
    presentation::note_visit(*lesson_, index_, progress);
  });
}

void LessonVisit::show_judged(Slide slide) {
  if (slide.scene.view != slide_.scene.view) {
    context_.focus.start_with(slide.scene.view);
    context_.focus.emphasis = Emphasis::source;
  }
  show(std::move(slide));
}

void LessonVisit::show(Slide slide) {
  std::vector<Plan> plans = plans_for(slide);
  slide_ = std::move(slide);
  Comparison& comparison = context_.comparison;
  comparison.engines.source = choice_for(slide_).source;
  comparison.engines.options = options_for(slide_, comparison.engines.options);
  comparison.playback.direct([this](replay::Player& player) { return direct(player, slide_); });
  comparison.playback.keep(secrets());
  awaits_first_runs_ = true;
  fallback_reason_.clear();
  offer_.reset();
  comparison.show(std::move(plans));
}

presentation::RunChoice LessonVisit::choice_for(const Slide& slide) const {
  const Engines& engines = context_.comparison.engines;
  presentation::RunChoice choice{engines.preferred};
  context_.notices.attempt(
      [&] { choice = choose_runs(slide, engines.machine, engines.preferred, recordings_); });
  return choice;
}

void LessonVisit::anticipate_next_slide() {
  if (index_ + 1 == presentation::slide_count(*lesson_)) return;
  const Slide next = slide_of(*lesson_, index_ + 1, overrides_);
  // A GPU may be shared, so it is asked only for what is needed.
  if (choice_for(next).source != TraceSource::simulator) return;
  RunOptions options = options_for(next, context_.comparison.engines.options);
  options.settings.engine = model::Engine::sim;
  std::vector<model::Request> requests;
  for (const Plan& plan : plans_for(next)) {
    if (!plan.edited()) requests.push_back(plan.completed(*plan.request, options));
  }
  context_.comparison.anticipate(std::move(requests));
}

std::vector<Plan> LessonVisit::plans_for(const Slide& slide) {
  const model::Settings recorded_as{.engine = choice_for(slide).recorded_on};
  std::vector<Plan> plans;
  for (const std::string& id : slide.stages()) {
    const course::Stage& stage = lesson_->stage(id);
    Plan& plan = plans.emplace_back(stage_plan(*lesson_, slide.run_of(id, recorded_as),
                                               document(stage.kernel), document(stage.host)));
    plan.expected = slide.expected_run(context_.comparison.engines.options.settings);
    context_.notices.attempt([&] { plan.recorded = recordings_.find(*plan.request); });
  }
  return plans;
}

SharedDocument LessonVisit::document(const std::filesystem::path& file) {
  if (const auto known = documents_.find(file); known != documents_.end()) return known->second;
  return documents_[file] =
             std::make_shared<Document>(Document::Kind::lesson_file, file.generic_string(),
                                        lesson_->root / file, context_.drafts);
}

void LessonVisit::set_value(const std::string& parameter, std::int64_t value, double pause) {
  slide_.scene.values[parameter] = value;
  context_.comparison.show(plans_for(slide_), pause);
}

void LessonVisit::choose_stage(std::size_t column, const std::string& stage) {
  Slide changed = slide_;
  (column == 0 ? changed.scene.left : changed.scene.right) = lesson_->stage(stage).id;
  std::vector<Plan> plans = plans_for(changed);
  slide_ = std::move(changed);
  context_.comparison.show(std::move(plans));
}

void LessonVisit::choose_answer(std::size_t answer) {
  answer_ = answer;
  reveal();
  record([&](course::LessonProgress& progress) { progress.answers[slide_.step->id] = answer; });
}

void LessonVisit::reveal() {
  if (slide_.question() != nullptr && !answer_)
    answer_ = presentation::right_answer(*slide_.question());
  slide_.revealed = slide_.revealed || slide_.kind == Slide::Kind::step;
  context_.comparison.playback.keep(secrets());
}

void LessonVisit::take_in_runs() {
  Comparison& comparison = context_.comparison;
  offer_.reset();
  if (comparison.working() || comparison.columns().empty()) return;
  const bool are_first = std::exchange(awaits_first_runs_, false);
  const Column& left = comparison.columns()[0];
  if (comparison.engines.source != TraceSource::simulator) fallback_reason_.clear();
  if (left.plan.edited()) return;

  std::vector<SharedTrace> recorded;
  for (const Column& column : comparison.columns()) recorded.push_back(column.plan.recorded);
  const std::string reason = hidden_by_gpu(slide_, comparison.traces());
  if (reason.empty()) return;
  const bool can_simulate = comparison.obstacle(TraceSource::simulator).empty();
  if (are_first && can_simulate) {
    fallback_reason_ = reason;
    return accept_offer(TraceSource::simulator);
  }
  offer_ = {.reason = reason,
            .simulator = can_simulate,
            .recording = comparison.obstacle(TraceSource::recording).empty() && recorded[0] &&
                         hidden_by_gpu(slide_, recorded).empty()};
}

void LessonVisit::accept_offer(TraceSource source) {
  Comparison& comparison = context_.comparison;
  comparison.engines.source = source;
  comparison.engines.options = options_for(slide_, comparison.engines.options);
  offer_.reset();
  comparison.run();
}

void LessonVisit::start_again() {
  context_.progress.reset(lesson_->id);
  progress_ = {};
  go_to(0);
}

void LessonVisit::record(const std::function<void(course::LessonProgress&)>& change) {
  change(progress_);
  if (context_.presenting) return;
  context_.notices.attempt([&] { progress_ = context_.progress.update(lesson_->id, change); });
}

}  // namespace smemlab::gui

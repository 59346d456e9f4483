#include "pages/kit_writer.h"

#include <algorithm>

#include "grading/reasons.h"
#include "pages/right_outputs.h"
#include "scene/views.h"

namespace smemlab::web {
namespace {

using presentation::Slide;

/// Each takes a run of each stage when the site is written, and perhaps a compiler's.
constexpr std::size_t most_combinations = 12;

std::vector<std::int64_t> values_of(const course::Parameter& parameter, std::int64_t present,
                                    std::size_t most) {
  std::vector<std::int64_t> values = parameter.spread(most);
  if (std::ranges::count(values, present) == 0) values.push_back(present);
  std::ranges::sort(values);
  return values;
}

/// The step's controls. The rule has none, and takes the lesson's first parameters.
std::vector<const course::Parameter*> offered_by(const Slide& slide) {
  constexpr std::size_t most_of_the_rule = 2;
  std::vector<const course::Parameter*> offered;
  for (const course::Parameter& parameter : slide.lesson->parameters) {
    if (slide.pins(parameter.name)) continue;
    if (slide.kind == Slide::Kind::rule
            ? offered.size() < most_of_the_rule
            : std::ranges::count(slide.scene.controls, parameter.name) != 0)
      offered.push_back(&parameter);
  }
  return offered;
}

/// As many values of each as keep their combinations few, and at least both its ends.
Choices choices_for(const Slide& slide) {
  Choices choices;
  for (std::size_t most = most_combinations; most >= 2; --most) {
    std::size_t combinations = 1;
    for (const course::Parameter* parameter : offered_by(slide)) {
      const std::string& name = parameter->name;
      choices[name] = values_of(*parameter, slide.scene.values.at(name), most);
      combinations *= choices[name].size();
    }
    if (combinations <= most_combinations) break;
  }
  return choices;
}

}  // namespace

KitWriter::KitWriter(const runs::Runs& runs, const course::Lesson& lesson, const Job& job)
    : runs_(runs), lesson_(lesson), job_(job), kit_{lesson} {
  kit_.lesson.exercise.reset();
  for (const course::Stage* stage : lesson.all_stages()) {
    if (lesson.exercise && stage == &lesson.exercise->solution) continue;
    for (const auto& file : {stage->kernel, stage->host}) {
      for (auto& [path, text] : lesson.sources(file)) kit_.files[path] = std::move(text);
    }
  }
}

const KitWriter::Recording* KitWriter::record(const model::Request& request, bool keeps_code) {
  const std::string code = code_key(request);
  const bool lacks_code = keeps_code && !kit_.scripts.codes.contains(code);
  const auto [known, is_new] =
      recordings_.try_emplace(ending_key(request, std::string(name(request.settings.schedule))));
  std::optional<Recording>& recording = known->second;
  if (!is_new && !lacks_code) return recording ? &*recording : nullptr;

  model::Request plain = request;
  plain.settings.engine = model::Engine::sim;
  plain.settings.jobs = 1;
  // A longer run is not offered: a browser would take minutes.
  plain.settings.most_ops = grading::most_ops_of_an_edit;
  plain.detail.detailed = false;
  plain.second_looks = {.script = true, .code = lacks_code};
  try {
    const runs::Result result = runs_.run(plain, job_);
    const model::Trace& trace = result.so_far();
    const bool has_fault = trace.has(model::Problem::Kind::program_failed);
    const bool is_whole = result.done() && trace.script->obstacle().empty() && !has_fault;
    recording = {*trace.script, is_whole && grading::has_right_output(trace), is_whole,
                 course::wrong_count(trace.outcome).has_value()};
    if (auto compiled = std::exchange(recording->script.code, {}))
      kit_.scripts.codes[code] = *compiled;
    // What a kernel prints comes from each run anew.
    const bool prints =
        lesson_.source(lesson_.stage(trace.label).kernel).find("printf") != std::string::npos;
    const std::string outputs = has_fault ? model::after_a_fault : trace.script->outputs();
    if (keeps_code && result.done() && !prints && request.expectations.list.empty())
      kit_.scripts.endings[ending_key(request, outputs)] = trace.outcome;
    return &*recording;
  } catch (const model::CompileError& error) {
    const std::filesystem::path& kernel = lesson_.stage(request.lesson->stage).kernel;
    model::CompiledCode failed{.error = error.what(), .errors = error.errors()};
    for (auto& [path, text] : lesson_.sources(kernel)) failed.texts[path] = std::move(text);
    if (keeps_code) kit_.scripts.codes[code] = std::move(failed);
    return nullptr;
  }
}

/// The right outputs come from any stage that passes with the same inputs.
bool KitWriter::add_stage(const Slide& slide, const std::string& stage) {
  const model::Request request = stage_request(lesson_, slide.run_of(stage, {}));
  const Recording* own = record(request, true);
  const std::string key = host_key(request);
  if (own != nullptr && own->is_right) kit_.scripts.hosts.emplace(key, own->script);
  for (const course::Stage& other : std::views::reverse(lesson_.stages)) {
    if (kit_.scripts.hosts.contains(key)) break;
    const model::Request its = stage_request(lesson_, slide.run_of(other.id, {}));
    const Recording* right = record(its, false);
    if (right == nullptr || !right->is_right) continue;
    if (host_key(its) == key) {
      kit_.scripts.hosts[key] = right->script;
    } else if (own != nullptr && own->is_whole) {
      if (model::Script script = own->script; take_outputs(script, right->script))
        kit_.scripts.hosts[key] = std::move(script);
    }
  }
  return kit_.scripts.hosts.contains(key);
}

bool KitWriter::add_combinations(Slide slide, Choices choices) {
  if (choices.empty())
    return std::ranges::all_of(slide.stages(),
                               [&](const auto& stage) { return add_stage(slide, stage); });
  const auto first = choices.extract(choices.begin());
  return std::ranges::all_of(first.mapped(), [&](std::int64_t value) {
    slide.scene.values[first.key()] = value;
    return add_combinations(slide, choices);
  });
}

std::optional<Choices> KitWriter::add_step(const Slide& slide) {
  const scene::ViewTraits& traits = scene::view_named(slide.scene.view).traits;
  if (!slide.scene.has_picture || traits.shows_profiles || traits.shows_times) return std::nullopt;
  for (const Choices& choices : {choices_for(slide), Choices()}) {
    if (add_combinations(slide, choices)) return choices;
  }
  return std::nullopt;
}

std::string KitWriter::add_exercise() { return obstacle_ = try_exercise(); }

std::string KitWriter::try_exercise() {
  course::Exercise exercise = exercise_of(lesson_);
  if (exercise.is_timed())
    return "its budget is a time, which is estimated from what NVIDIA's optimiser makes of the "
           "code";
  if (exercise.needs_nvcc) return "its verdict depends on what NVIDIA's compiler makes of the code";
  if (!exercise.has_solution)
    return "the right outputs come from the solution, which this copy of the lesson lacks";

  // Hidden tests come last.
  exercise.solution_work = grading::solution_work(runs_, lesson_, job_);
  std::erase_if(exercise.tests, std::mem_fn(&course::ExerciseTest::hidden));
  exercise.solution_work->tests.resize(exercise.tests.size());
  exercise.has_solution = false;
  const std::vector<course::Values> all = grading::all_inputs(exercise, model::Settings().seed);
  const auto solve = [&](const course::Values& inputs, model::Schedule schedule) {
    return record(
        stage_request(lesson_, {exercise.solution.id, {}, {.schedule = schedule}, {}, inputs}),
        false);
  };
  std::set<std::string> unordered;
  for (const course::Values& inputs : all) {
    const Recording* right = solve(inputs, model::Schedule::lockstep);
    if (right != nullptr && !right->script.obstacle().empty())
      return "its host program has " + right->script.obstacle();
    if (right == nullptr || !right->is_right)
      return "its solution fails on the simulator, or takes too long";
    if (!right->counts_wrong && exercise.expected.empty() && !exercise.tolerance)
      return "its host program has its own rule for a right output";
    // The first test's inputs are of several kinds.
    if (&inputs - all.data() >= std::ssize(model::schedule_names)) continue;
    const Recording* other = solve(inputs, model::Schedule::reversed);
    if (other->is_right && !find_unordered(right->script, other->script, unordered))
      return "it has more than one right output";
  }
  for (const course::Values& inputs : all) {
    const model::Request request =
        stage_request(lesson_, {.stage = exercise.faulty.id, .overrides = inputs});
    judge_by(
        kit_.scripts.hosts[host_key(request)] = solve(inputs, model::Schedule::lockstep)->script,
        exercise, unordered);
    if (!kit_.scripts.codes.contains(code_key(request))) record(request, true);
  }
  kit_.lesson.exercise = std::move(exercise);
  return "";
}

}  // namespace smemlab::web

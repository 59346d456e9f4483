#include "server/workshop.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "pages/cards.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/slide_markup.h"
#include "support/text.h"

namespace smemlab::server {
namespace {

using nlohmann::json;

std::string reply(json fields, const web::SlideMarkup& markup, const web::Showings& showings) {
  fields["code"] = markup.code;
  fields["stages"] = markup.stages;
  fields["showings"] = showings.packed(web::most_page_bytes);
  return web::json_text(fields);
}

/// Of the slide's kernels as they are shipped. An exercise's may do nothing, so its solution counts
/// too.
std::uint64_t most_accesses(const runs::Runs& runs, const presentation::Slide& slide,
                            const model::Settings& settings, const Job& job) {
  std::vector<std::string> stages = slide.stages();
  const course::Lesson& lesson = *slide.lesson;
  if (slide.kind == presentation::Slide::Kind::exercise && lesson.exercise->has_solution)
    stages = {lesson.exercise->solution.id};
  std::uint64_t most = 0;
  for (const std::string& stage : stages) {
    if (!lesson.stage(stage).compile_error.empty()) continue;
    model::Request request = stage_request(lesson, slide.run_of(stage, settings));
    request.detail.detailed = false;
    const model::Coverage coverage = runs.run(request, job).so_far().coverage;
    most = std::max(most, coverage.shared_accesses + coverage.global_accesses);
  }
  return most;
}

}  // namespace

Workshop::Workshop(const runs::Runs& runs, course::Catalogue catalogue,
                   const model::Settings& settings, bool solutions, const Job& job)
    : runs_(runs),
      catalogue_(std::move(catalogue)),
      settings_(settings),
      solutions_(solutions),
      job_{.stop = job.stop},
      index_(web::course_page(catalogue_)) {
  settings_.engine = model::Engine::sim;
  settings_.jobs = 1;
  settings_.seed = std::random_device()();  // so that nobody knows a seeded exercise's inputs
  for (const course::Lesson& lesson : catalogue_.lessons) prepared_.try_emplace(lesson.id);
}

const std::string* Workshop::page(const std::string& name) {
  if (name == "index.html") return &index_;
  const auto lesson = std::ranges::find(catalogue_.lessons, name, web::file_name);
  if (lesson == catalogue_.lessons.end()) return nullptr;
  Prepared& prepared = prepared_.at(lesson->id);
  const std::scoped_lock lock(prepared.page_mutex);
  if (prepared.page.empty()) {
    prepared.page =
        web::lesson_page(runs_, *lesson, {.engine = model::Engine::sim},
                         {.in_course = true, .served = true, .solutions = solutions_}, job_);
  }
  return &prepared.page;
}

const grading::Marker& Workshop::marker_of(const course::Lesson& lesson) {
  Prepared& prepared = prepared_.at(lesson.id);
  const std::scoped_lock lock(prepared.marker_mutex);
  if (!prepared.marker) prepared.marker = grading::marker_for(runs_, lesson, settings_, job_);
  return prepared.marker;
}

std::string Workshop::run(const std::string& request_text, const std::stop_token& stop) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  presentation::Slide slide =
      presentation::slide_of(lesson, request.at("section").get<std::size_t>());
  slide.revealed = slide.kind == presentation::Slide::Kind::step;
  course::SceneSpec& scene = slide.scene;
  if (!scene.has_picture) throw Error("this step runs nothing");
  for (const auto& [name, value] :
       parse_assignments(lesson, request.value("set", std::vector<std::string>())))
    scene.values[name] = value;
  const auto schedule =
      model::schedule_named(request.value("schedule", std::string(model::name(scene.schedule))));
  if (!schedule) throw Error("there is no such schedule");
  scene.schedule = *schedule;

  course::Edits edits;
  for (const auto& [stage, text] : request.value("edits", std::map<std::string, std::string>())) {
    if (stage.empty() || (stage != scene.left && stage != scene.right))
      throw Error("this step has no such stage");
    const grading::Admitted admitted = grading::admit(text);
    if (!admitted.refusal.empty()) throw Error(admitted.refusal);
    edits[lesson.stage(stage).kernel] = admitted.device_code;
  }
  web::Showings showings;
  model::Settings settings = settings_;
  const Job job{.stop = stop};
  if (!edits.empty())
    settings.most_ops =
        grading::allowed_ops(most_accesses(runs_, slide, settings_, job), scene.schedule);
  presentation::Staging staging(runs_, settings, job, edits);
  return reply({}, web::markup_of(slide, staging, showings), showings);
}

std::string Workshop::check(const std::string& request_text, const std::stop_token& stop) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  const Job job{.stop = stop};
  const grading::Verdict verdict = marker_of(lesson)(request.at("answer").get<std::string>(), job);
  web::Showings showings;
  web::SlideMarkup markup{.stages = web::stages("")};
  if (verdict.failed_run) {
    presentation::Staging staging(runs_, settings_, job);
    markup = web::markup_of(presentation::judged_slide(lesson, verdict), staging, showings);
  }
  const presentation::Outcome outcome = presentation::outcome_of(verdict);
  return reply({{"passed", verdict.passed},
                {"verdict", fmt::format("<b class=\"{}\">{}</b> {}{}", web::class_of(outcome.tone),
                                        outcome.text, web::message(outcome.explanation),
                                        verdict.printed.empty()
                                            ? ""
                                            : "<pre class=\"printed\">" +
                                                  escape_markup(verdict.printed) + "</pre>")}},
               markup, showings);
}

}  // namespace smemlab::server

#include "server/workshop.h"

#include <nlohmann/json.hpp>
#include <random>

#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/staging.h"

namespace smemlab::server {
namespace {

using nlohmann::json;

/// A reply is looked at once, and a class waits while it is drawn.
constexpr unsigned reply_thrift = 1;

std::string reply(json fields, const std::string& markup, const web::Album& album) {
  fields["markup"] = markup;
  fields["album"] = album.packed();
  return fields.dump(-1, ' ', false, json::error_handler_t::replace);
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

std::string Workshop::run(const std::string& request_text) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  course::SceneSpec scene = web::scene_of_section(lesson, request.at("section").get<std::size_t>());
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
  web::Album album(reply_thrift);
  const std::string markup =
      web::Staging(runs_, lesson, settings_, job_, edits).stages_of(scene, album);
  return reply({}, markup, album);
}

std::string Workshop::check(const std::string& request_text) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  const grading::Verdict verdict = marker_of(lesson)(request.at("answer").get<std::string>(), job_);
  web::Album album(reply_thrift);
  std::string markup = web::stages("");
  if (verdict.failed_run) {
    markup = web::Staging(runs_, lesson, settings_, job_)
                 .stages_of(*verdict.failed_run, "Your answer",
                            web::scene_of_section(lesson, lesson.steps.size() + 1).view, album);
  }
  return reply({{"passed", verdict.passed}, {"reason", web::message(verdict.reason)}}, markup,
               album);
}

}  // namespace smemlab::server

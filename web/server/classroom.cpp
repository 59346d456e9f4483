#include "server/classroom.h"

#include <random>

#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "workshop/workshop.h"

namespace smemlab::server {
namespace {

using nlohmann::json;

std::string text_of(web::Reply reply) {
  reply.fields["showings"] = reply.showings.packed(web::most_page_bytes);
  return web::json_text(reply.fields);
}

}  // namespace

Classroom::Classroom(const runs::Runs& runs, course::Catalogue catalogue,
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

const std::string* Classroom::page(const std::string& name) {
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

const grading::Marker& Classroom::marker_of(const course::Lesson& lesson) {
  Prepared& prepared = prepared_.at(lesson.id);
  const std::scoped_lock lock(prepared.marker_mutex);
  if (!prepared.marker) prepared.marker = grading::marker_for(runs_, lesson, settings_, job_);
  return prepared.marker;
}

std::string Classroom::run(const std::string& request_text, const std::stop_token& stop) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  return text_of(web::run_step(runs_, lesson, request, settings_, {.stop = stop}));
}

std::string Classroom::check(const std::string& request_text, const std::stop_token& stop) {
  const json request = json::parse(request_text);
  const course::Lesson& lesson = catalogue_.at(request.at("lesson").get<std::string>());
  return text_of(
      web::check_answer(runs_, lesson, marker_of(lesson), request, settings_, {.stop = stop}));
}

}  // namespace smemlab::server

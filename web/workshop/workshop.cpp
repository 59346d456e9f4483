#include "workshop/workshop.h"

#include <fmt/format.h>

#include "grading/hints.h"
#include "pages/cards.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/slide_markup.h"
#include "presentation/versions.h"
#include "replay/opened_block.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

using nlohmann::json;

Reply reply(json fields, const SlideMarkup& markup, Showings showings) {
  fields["code"] = markup.code;
  fields["stages"] = markup.stages;
  return {std::move(fields), std::move(showings)};
}

model::Schedule schedule_in(const json& request, model::Schedule otherwise) {
  const auto schedule =
      model::schedule_named(request.value("schedule", std::string(name(otherwise))));
  if (!schedule) throw Error("there is no such schedule");
  return *schedule;
}

std::string admitted(const std::string& text) {
  grading::Admitted file = grading::admit(text);
  if (!file.refusal.empty()) throw Error(file.refusal);
  return std::move(file.device_code);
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

Reply run_step(const runs::Runs& runs, const course::Lesson& lesson, const json& request,
               model::Settings settings, const Job& job) {
  presentation::Slide slide =
      presentation::slide_of(lesson, request.at("section").get<std::size_t>());
  slide.revealed = slide.kind == presentation::Slide::Kind::step;
  course::SceneSpec& scene = slide.scene;
  if (!scene.has_picture) throw Error("this step runs nothing");
  for (const auto& [name, value] :
       parse_assignments(lesson, request.value("set", std::vector<std::string>())))
    scene.values[name] = value;
  scene.schedule = schedule_in(request, scene.schedule);

  course::Edits edits;
  for (const auto& [stage, text] : request.value("edits", std::map<std::string, std::string>())) {
    if (stage.empty() || (stage != scene.left && stage != scene.right))
      throw Error("this step has no such stage");
    edits[lesson.stage(stage).kernel] = admitted(text);
  }
  Showings showings;
  if (!edits.empty())
    settings.most_ops =
        grading::allowed_ops(most_accesses(runs, slide, settings, job), scene.schedule);
  presentation::Staging staging(runs, settings, job, edits);
  const SlideMarkup markup = markup_of(slide, staging, showings);
  return reply({}, markup, std::move(showings));
}

Reply check_answer(const runs::Runs& runs, const course::Lesson& lesson,
                   const grading::Marker& marker, const json& request,
                   const model::Settings& settings, const Job& job) {
  const grading::Verdict verdict = marker(request.at("answer").get<std::string>(), job);
  Showings showings;
  SlideMarkup markup{.stages = stages("")};
  if (verdict.failed_run) {
    presentation::Staging staging(runs, settings, job);
    markup = markup_of(presentation::judged_slide(lesson, verdict), staging, showings);
  }
  const presentation::Outcome outcome = presentation::outcome_of(verdict);
  return reply({{"passed", verdict.passed},
                {"lines", verdict.lines},
                {"verdict", fmt::format("<b class=\"{}\">{}</b> {}{}", class_of(outcome.tone),
                                        outcome.text, message(outcome.explanation),
                                        verdict.printed.empty()
                                            ? ""
                                            : "<pre class=\"printed\">" +
                                                  escape_markup(verdict.printed) + "</pre>")}},
               markup, std::move(showings));
}

Reply run_playground(const runs::Runs& runs, const json& request, const model::Settings& settings,
                     const Job& job) {
  constexpr const char* file = "kernel.cu";
  constexpr int architecture = 80;  // the first that has all of the browser's CUDA header
  model::Request run{.sources = {.files = {file},
                                 .edits = {{file, admitted(request.at("code"))}},
                                 .architecture = architecture,
                                 .launches = request.at("launches")},
                     .settings = settings,
                     .second_looks = presentation::looks_for_viewing};
  if (run.sources.launches.empty())
    throw Error("Say how to launch the kernel, such as add<<<4, 256>>>(float[1024], 1024).");
  run.settings.schedule = schedule_in(request, settings.schedule);
  run.settings.most_ops = grading::most_ops_of_an_edit;
  Reply report;
  try {
    model::Trace trace = runs.run(run, job).so_far();
    add_inspection(trace, job);
    report.fields["sections"] = report_sections(replay::prepare(std::move(trace)), report.showings);
  } catch (const model::CompileError& error) {
    std::string text = "<pre class=\"error\">" + escape_markup(error.what()) + "</pre>";
    for (const model::Diagnostic& each : error.errors()) {
      const std::string hint = grading::hint_for(each, request.at("code"));
      if (!hint.empty()) text += fmt::format("<p>Line {}: {}.</p>", each.line, message(hint));
    }
    report.fields["sections"] = section(presentation::compile_failure().text, text, "");
  }
  return report;
}

}  // namespace smemlab::web

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "course/plain_commands.h"
#include "pages/cards.h"
#include "pages/code.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/slide_markup.h"
#include "support/folders.h"

namespace smemlab::web {
namespace {

using presentation::Slide;

std::string question_markup(const course::Question& question) {
  std::string markup =
      R"(<div class="question" role="group" aria-label="Predict"><h3>Predict</h3>)" +
      prose(question.prompt);
  std::string reasons;
  char letter = 'A';
  for (const course::Answer& answer : question.answers) {
    markup +=
        fmt::format(R"(<button type="button" class="answer{}"><b>{}</b> <span>{}</span></button>)",
                    answer.correct ? " right" : "", letter, spans(answer.choice.front()));
    reasons += fmt::format(R"(<div class="reason" hidden><b class="{}">{}: {}</b>{}</div>)",
                           answer.correct ? "good" : "bad", letter,
                           answer.correct ? "right" : "not so", prose(answer.explanation));
    ++letter;
  }
  return fmt::format("{}<div aria-live=\"polite\">{}</div></div>\n", markup, reasons);
}

/// The stages that run a kernel file, and its text.
nlohmann::json kernel_file(const course::Lesson& lesson, const course::Stage& stage) {
  std::vector<std::string> stages;
  for (const course::Stage& each : lesson.stages) {
    if (each.kernel == stage.kernel) stages.push_back(each.id);
  }
  return {{"stage", stage.id},
          {"title", stage.title},
          {"stages", stages},
          {"shipped", lesson.source(stage.kernel)}};
}

/// A server can run any values.
Choices all_choices(const Slide& slide) {
  constexpr std::size_t most_choices = 33;
  Choices all;
  for (const course::Parameter& parameter : slide.lesson->parameters) {
    if (!slide.pins(parameter.name)) all[parameter.name] = parameter.spread(most_choices);
  }
  return all;
}

/// What web/browser/workshop.ts lets the reader change.
nlohmann::json settings_of(const Slide& slide, const Choices& offered) {
  const course::Lesson& lesson = *slide.lesson;
  const course::Stage& left = lesson.stage(slide.scene.left);
  nlohmann::json parameters = nlohmann::json::array();
  for (const course::Parameter& parameter : lesson.parameters) {
    if (!offered.contains(parameter.name)) continue;
    const std::int64_t now = slide.scene.values.at(parameter.name);
    std::map<std::int64_t, std::string> choices{{now, std::to_string(now)}};
    for (const std::int64_t value : offered.at(parameter.name))
      choices[value] = std::to_string(value);
    for (const course::Choice& choice : parameter.choices) {
      if (choices.contains(choice.value)) choices[choice.value] = choice.label;
    }
    parameters.push_back({{"name", parameter.name},
                          {"label", parameter.label},
                          {"value", now},
                          {"choices", choices}});
  }
  nlohmann::json kernels = nlohmann::json::array({kernel_file(lesson, left)});
  if (const course::Stage& right = lesson.stage(slide.stages().back()); right.kernel != left.kernel)
    kernels.push_back(kernel_file(lesson, right));
  return {{"parameters", parameters},
          {"kernels", kernels},
          {"schedule", model::name(slide.scene.schedule)},
          {"schedules", model::schedule_names}};
}

/// The step's cards under each schedule, for web/browser/step.ts. Empty unless the step is about
/// them, and they can be run here.
std::string other_schedules(Slide slide, const SlideMarkup& own, presentation::Staging& staging,
                            Showings& showings) {
  if (!staging.can_run() || own.stages.empty() ||
      std::ranges::count(slide.scene.controls, "schedule") == 0)
    return "";
  const model::Schedule shown = slide.scene.schedule;
  slide.revealed = slide.scene.needs_simulator = true;
  std::string markup =
      own.is_simulated ? "" : "<template data-schedule=\"the GPU's own\"></template>";
  for (std::size_t index = 0; index < model::schedule_names.size(); ++index) {
    slide.scene.schedule = static_cast<model::Schedule>(index);
    const bool is_own = own.is_simulated && slide.scene.schedule == shown;
    markup += fmt::format("<template{}>{}</template>",
                          attribute("schedule", model::schedule_names[index]),
                          is_own ? "" : markup_of(slide, staging, showings).stages);
  }
  return markup;
}

std::string step_text(const course::Step& step, bool lacks_controls) {
  std::string text = prose(step.text);
  if (!step.more.empty()) text += folded("More", prose(step.more));
  if (step.question) text += question_markup(*step.question);
  if (step.scene.has_picture && lacks_controls) {
    text +=
        "<p class=\"remark\">This page shows one setting. The smemlab window, or your class's "
        "server, can run others.</p>";
  }
  return text;
}

std::string rule_asides(const Slide& slide) {
  const course::Lesson& lesson = *slide.lesson;
  std::string commands;
  for (const std::string& id : slide.stages())
    commands += fmt::format("{}\n\n", fmt::join(plain_commands(lesson, {id}), "\n"));
  return aside("The host program", listing({lesson.source(lesson.stage(slide.scene.left).host)})) +
         aside("With NVIDIA's tools alone", "<pre>" + escape_markup(commands) + "</pre>");
}

std::string exercise_section(const Slide& slide, const Edition& edition,
                             const std::string& attributes) {
  const course::Lesson& lesson = *slide.lesson;
  const course::Exercise& exercise = *lesson.exercise;
  std::string text = prose(exercise.task);
  for (std::size_t i = 0; i < exercise.hints.size(); ++i)
    text += folded(fmt::format("Hint {}", i + 1), prose(exercise.hints[i]));
  text += aside("The host program", listing({lesson.source(exercise.faulty.host)}));
  if (edition.solutions && exercise.has_solution) {
    text += folded("The solution", prose(exercise.explanation) +
                                       listing({lesson.source(exercise.solution.kernel)}));
  }
  const std::string obstacle = edition.kit != nullptr ? edition.kit->add_exercise() : "";
  const std::string command = fmt::format("`smemlab grade {0} {0}.cu{1}`", lesson.id,
                                          lesson.root == share_folder() ? "" : " --pack DIR");
  if (!edition.served) {
    text += fmt::format(
        "<p class=\"remark\">{}</p>",
        message(
            edition.kit != nullptr && obstacle.empty()
                ? fmt::format("This check is practice. Marks come from {}, with NVIDIA's compiler "
                              "and perhaps more tests.",
                              command)
                : fmt::format(
                      "{}To check an answer: {}, or ask for a link to your class's "
                      "`smemlab serve`.",
                      obstacle.empty()
                          ? ""
                          : fmt::format("A browser can't judge this exercise: {}. ", obstacle),
                      command)));
  }
  const std::string kernel = lesson.source(exercise.faulty.kernel);
  return section(slide.title, text, stages(card("The kernel to work on", "", listing({kernel}))),
                 attributes + attribute("exercise", kernel) +
                     (obstacle.empty() ? "" : attribute("unjudged", "")));
}

std::string section_of(const course::Lesson& lesson, std::size_t index, const Edition& edition,
                       presentation::Staging& staging, Showings& showings) {
  const Slide slide = presentation::slide_of(lesson, index);
  course::LessonProgress progress;
  presentation::note_visit(lesson, index, progress);
  std::string attributes = progress.finished ? attribute("finishes", "") : "";
  if (slide.kind == Slide::Kind::exercise) return exercise_section(slide, edition, attributes);

  const SlideMarkup markup = markup_of(slide, staging, showings);
  const std::string code = fmt::format("<div class=\"code-place\">{}</div>", markup.code);
  if (slide.step != nullptr) attributes += attribute("step", slide.step->id);
  const std::optional<Choices> choices = !slide.scene.has_picture ? std::nullopt
                                         : edition.served         ? all_choices(slide)
                                         : edition.kit != nullptr ? edition.kit->add_step(slide)
                                                                  : std::nullopt;
  if (choices) attributes += attribute("settings", json_text(settings_of(slide, *choices)));
  const std::string schedules =
      choices || slide.step == nullptr ? "" : other_schedules(slide, markup, staging, showings);
  const bool lacks_controls =
      std::ranges::any_of(slide.scene.controls, [&](const std::string& name) {
        return !edition.served &&
               (name == "schedule" ? !choices && schedules.empty()
                                   : name != "engine" && !(choices && choices->contains(name)));
      });
  return section(slide.title,
                 slide.step != nullptr ? step_text(*slide.step, lacks_controls) + code + schedules
                                       : fmt::format("<div class=\"rule\">{}</div>{}{}",
                                                     prose(lesson.rule), code, rule_asides(slide)),
                 markup.stages, attributes);
}

}  // namespace

std::string lesson_page(const runs::Runs& runs, const course::Lesson& lesson,
                        const model::Settings& settings, const Edition& edition, const Job& job) {
  presentation::Staging staging(runs, settings, job);
  Showings showings;
  std::string sections;
  for (std::size_t index = 0; index < presentation::slide_count(lesson); ++index)
    sections += section_of(lesson, index, edition, staging, showings);
  return whole_page(
      {lesson.title, sections, &showings,
       attribute("lesson", lesson.id) + (edition.served ? attribute("served", "") : "") +
           (edition.kit != nullptr ? attribute("kit", kit_name(lesson)) + compiler_attribute()
                                   : "") +
           (edition.solutions ? attribute("solutions", "") : ""),
       edition.in_course});
}

}  // namespace smemlab::web

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "course/plain_commands.h"
#include "pages/cards.h"
#include "pages/code.h"
#include "pages/edition.h"
#include "pages/markup.h"
#include "pages/page.h"
#include "pages/staging.h"

namespace smemlab::web {
namespace {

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

class LessonWriter {
 public:
  LessonWriter(const course::Lesson& lesson, const Edition& edition, Staging& staging, Album& album)
      : lesson_(lesson), edition_(edition), staging_(staging), album_(album) {}

  std::string step(const course::Step& step) {
    const course::SceneSpec& scene = step.scene;
    std::string text = prose(step.text);
    if (!step.more.empty()) text += folded("More", prose(step.more));
    if (step.question) text += question_markup(*step.question);
    const std::string name = attribute("step", step.id);
    if (!scene.has_picture) return section(step.title, text, "", name);
    if (!scene.controls.empty() && !edition_.served) {
      text +=
          "<p class=\"origin\">This page shows one setting. The smemlab window, or your class's "
          "server, can run others.</p>";
    }
    const bool secret = step.question || (scene.hide_right && !scene.right.empty());
    return section(step.title, text + code_of(scene), staging_.stages_of(scene, album_, secret),
                   name + settings_of(scene));
  }

  std::string rule() {
    const course::SceneSpec scene = scene_of_section(lesson_, lesson_.steps.size());
    std::string commands;
    for (const std::string& id : {scene.left, scene.right}) {
      if (!id.empty())
        commands += fmt::format("{}\n\n", fmt::join(plain_commands(lesson_, {id}), "\n"));
    }
    const std::string host = lesson_.source(lesson_.stage(scene.left).host);
    return section(
        "The rule to remember",
        prose(lesson_.rule) + code_of(scene) + folded("The host program", listing({host})) +
            folded("With NVIDIA's tools alone", "<pre>" + escape_markup(commands) + "</pre>"),
        staging_.stages_of(scene, album_), attribute("rule", "") + settings_of(scene));
  }

  std::string exercise(const course::Exercise& exercise) {
    std::string text = prose(exercise.task);
    for (std::size_t i = 0; i < exercise.hints.size(); ++i)
      text += folded(fmt::format("Hint {}", i + 1), prose(exercise.hints[i]));
    if (edition_.solutions) {
      text += folded("The solution", prose(exercise.explanation) +
                                         listing({lesson_.source(exercise.solution.kernel)}));
    }
    const std::string kernel = lesson_.source(exercise.faulty.kernel);
    const std::string named = attribute("exercise", kernel);
    if (edition_.served) return section("Exercise", text, stages(""), named);
    text +=
        "<p>" +
        message(fmt::format("To check an answer: `smemlab grade {0} {0}.cu`, or ask for a link to "
                            "your class's `smemlab serve`.",
                            lesson_.id)) +
        "</p>";
    return section("Exercise", text, stages(card("The kernel to work on", "", listing({kernel}))),
                   named);
  }

 private:
  /// A step that hides its right side shows the same code before and after the answer.
  [[nodiscard]] std::string code_of(const course::SceneSpec& scene) const {
    const course::Stage& stage = lesson_.stage(scene.left);
    const std::string left = lesson_.source(stage.kernel);
    const std::string right = scene.right.empty() || scene.hide_right
                                  ? left
                                  : lesson_.source(lesson_.stage(scene.right).kernel);
    const std::string host = lesson_.source(stage.host);
    const auto lit_left = scene.lines_in(left);
    const auto lit_right = scene.lines_in(right);
    const auto lit_host = scene.lines_in(host);
    if (lit_left.empty() && lit_right.empty() && !lit_host.empty())
      return excerpt({host, lit_host}, {host, lit_host});
    return excerpt({left, lit_left}, {right, lit_right});
  }

  /// What web/browser/workshop.ts lets the reader change.
  [[nodiscard]] std::string settings_of(const course::SceneSpec& scene) const {
    if (!edition_.served) return {};
    constexpr std::size_t most_choices = 33;
    nlohmann::json parameters = nlohmann::json::array();
    for (const course::Parameter& parameter : lesson_.parameters) {
      const std::int64_t now = scene.values.at(parameter.name);
      std::map<std::int64_t, std::string> choices{{now, std::to_string(now)}};
      for (const std::int64_t value : parameter.spread(most_choices))
        choices[value] = std::to_string(value);
      for (const course::Choice& choice : parameter.choices) choices[choice.value] = choice.label;
      parameters.push_back({{"name", parameter.name},
                            {"label", parameter.label},
                            {"value", now},
                            {"choices", choices}});
    }
    nlohmann::json kernels = nlohmann::json::array();
    for (const std::string& id : {scene.left, scene.right}) {
      if (id.empty()) continue;
      const course::Stage& stage = lesson_.stage(id);
      kernels.push_back(
          {{"stage", id}, {"title", stage.title}, {"text", lesson_.source(stage.kernel)}});
    }
    const nlohmann::json settings{{"parameters", parameters},
                                  {"kernels", kernels},
                                  {"schedule", model::name(scene.schedule)},
                                  {"schedules", model::schedule_names}};
    return attribute("settings",
                     settings.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }

  const course::Lesson& lesson_;
  const Edition& edition_;
  Staging& staging_;
  Album& album_;
};

}  // namespace

std::string lesson_page(const runs::Runs& runs, const course::Lesson& lesson,
                        const model::Settings& settings, const Edition& edition, const Job& job) {
  Staging staging(runs, lesson, settings, job);
  return within_size([&](Album& album) {
    LessonWriter writer(lesson, edition, staging, album);
    std::string sections;
    for (const course::Step& step : lesson.steps) sections += writer.step(step);
    sections += writer.rule();
    if (lesson.exercise) sections += writer.exercise(*lesson.exercise);
    return whole_page(
        {lesson.title, sections, album.packed(),
         attribute("lesson", lesson.id) + (edition.served ? attribute("served", "") : ""),
         edition.in_course});
  });
}

}  // namespace smemlab::web

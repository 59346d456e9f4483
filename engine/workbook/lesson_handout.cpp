#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>
#include <memory>

#include "workbook/handout.h"
#include "workbook/html/markup.h"
#include "workbook/html/page.h"
#include "workbook/html/panels.h"
#include "workbook/plain_commands.h"
#include "workbook/recording.h"
#include "workbook/show_scene.h"

namespace smemlab::workbook {
namespace {

using SharedTrace = std::shared_ptr<const trace::Trace>;

std::string secret(std::string_view summary, const std::string& markup) {
  return fmt::format("<div class=\"secret\">{}</div>\n", html::folded(summary, markup));
}

std::string question_markup(const Question& question) {
  std::string markup = R"(<div class="question">)" + html::prose(question.prompt);
  for (const Answer& answer : question.answers) {
    markup += fmt::format("<details><summary>{}</summary><b class=\"{}\">{}</b>{}</details>\n",
                          html::spans(answer.choice.front()), answer.correct ? "good" : "bad",
                          answer.correct ? "Right" : "Not so", html::prose(answer.explanation));
  }
  return markup + "</div>\n";
}

/// Writes a lesson's sections, running each stage once for each scene that differs.
class LessonWriter {
 public:
  LessonWriter(const Lesson& lesson, const runner::Settings& settings, bool from_recording,
               const Job& job)
      : lesson_(lesson), settings_(settings), from_recording_(from_recording), job_(job) {
    if (from_recording) recording_ = load_recording(lesson);
  }

  std::string step(const Step& step) {
    const Scene& scene = step.scene;
    const std::array<Shown, 2> shown = {show(scene.left, scene), show(scene.right, scene)};
    replay::Player player;
    player.show({shown[0].trace, shown[1].trace});
    std::string text = html::prose(step.text);
    if (!show_scene(player, scene) && player.size() > 0 && scene.moment != "end") {
      text += "<p><em>This run does not reach the moment that the step describes.</em></p>\n";
    }
    if (step.question) text += question_markup(*step.question);
    std::string sides = side(shown[0], scene, player, 0);
    if (!scene.right.empty()) {
      const std::string right = side(shown[1], scene, player, player.size() - 1);
      sides += scene.hide_right ? secret("Show the other side", right) : right;
    }
    return html::section(step.title, text, sides);
  }

  [[nodiscard]] std::string ending() const {
    std::string sides;
    for (const std::string& id : {lesson_.opening.left, lesson_.opening.right}) {
      if (id.empty()) continue;
      const Stage& stage = lesson_.stage(id);
      const std::string commands =
          fmt::format("{}", fmt::join(plain_commands(lesson_, {id}), "\n"));
      sides += html::column(stage.title, "",
                            source(stage.kernel) +
                                "<h4>With NVIDIA's tools alone</h4><pre class=\"commands\">" +
                                html::escape(commands) + "</pre>");
    }
    return html::section("The rule to remember", html::prose(lesson_.rule), sides);
  }

  [[nodiscard]] std::string exercise(const Exercise& exercise) const {
    std::string text = html::prose(exercise.task);
    for (std::size_t i = 0; i < exercise.hints.size(); ++i) {
      text += html::folded(fmt::format("Hint {}", i + 1), html::prose(exercise.hints[i]));
    }
    return html::section("Exercise", text,
                         html::column("The kernel to repair", "", source(exercise.faulty.kernel)));
  }

 private:
  struct Shown {
    const Stage* stage = nullptr;
    SharedTrace trace;  ///< null for a stage that is there to show `error`
    std::string error;
  };

  Shown show(const std::string& id, const Scene& scene) {
    if (id.empty()) return {};
    const StageRun run{id, scene.values, scene_settings(scene, settings_)};
    Shown& shown = runs_[fmt::format("{} {} {} {} {}", id, stage_fingerprint(lesson_, run),
                                     sim::name(scene.schedule), scene.seed, scene.needs_simulator)];
    if (shown.stage != nullptr) return shown;
    shown.stage = &lesson_.stage(id);
    if (from_recording_) {
      shown.error = shown.stage->compile_error;
      if (shown.error.empty()) {
        shown.trace = std::make_shared<trace::Trace>(recorded_run(recording_, lesson_, run));
      }
      return shown;
    }
    try {
      shown.trace = std::make_shared<trace::Trace>(run_stage(lesson_, run, job_));
    } catch (const toolchain::CompileError& error) {
      if (shown.stage->compile_error.empty()) throw;
      shown.error = error.what();
    }
    return shown;
  }

  [[nodiscard]] std::string source(const std::filesystem::path& file, const Scene& scene = {},
                                   std::uint32_t current = 0) const {
    const std::string text = lesson_.source(file);
    return html::listing(text, scene.lines_in(text), current);
  }

  [[nodiscard]] std::string side(const Shown& shown, const Scene& scene,
                                 const replay::Player& player, std::size_t index) const {
    const Stage& stage = *shown.stage;
    if (shown.trace == nullptr) {
      return html::column(
          stage.title, R"(<b class="bad">does not compile</b>)",
          source(stage.kernel, scene) + "<pre>" + html::escape(shown.error) + "</pre>");
    }
    return html::picture(stage.title, player, index, scene.view,
                         source(stage.kernel, scene, player.side(index).location().line) +
                             html::folded("The host program", source(stage.host, scene)));
  }

  const Lesson& lesson_;
  runner::Settings settings_;
  bool from_recording_;
  const Job& job_;
  std::vector<trace::Trace> recording_;
  std::map<std::string, Shown> runs_;
};

}  // namespace

std::string lesson_handout(const Lesson& lesson, const runner::Settings& settings,
                           bool from_recording, const Job& job) {
  LessonWriter writer(lesson, settings, from_recording, job);
  std::string sections;
  for (const Step& step : lesson.steps) sections += writer.step(step);
  sections += writer.ending();
  if (lesson.exercise) sections += writer.exercise(*lesson.exercise);
  return html::page(lesson.title, sections);
}

}  // namespace smemlab::workbook

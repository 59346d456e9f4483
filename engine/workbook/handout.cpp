#include "workbook/handout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "support/files.h"
#include "support/folders.h"
#include "workbook/html/markup.h"
#include "workbook/html/panels.h"
#include "workbook/recording.h"
#include "workbook/staging.h"

namespace smemlab::workbook {
namespace {

using SharedTrace = std::shared_ptr<const trace::Trace>;

std::string page(const std::string& title, const std::string& sections) {
  const std::filesystem::path folder = share_folder() / "assets" / "handout";
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style></head>
<body><header><h1>{0}</h1><nav hidden><button id="back">Back</button>
<select id="steps" aria-label="Step"></select><button id="next">Next</button></nav></header>
{2}<script>{3}</script></body></html>
)",
                     html::escape(title), read_file(folder / "handout.css"), sections,
                     read_file(folder / "handout.js"));
}

std::string section(const std::string& title, const std::string& text, const std::string& sides) {
  return fmt::format("<section><div class=\"text\"><h2>{}</h2>\n{}</div>\n{}</section>\n",
                     html::escape(title), text, sides);
}

std::string column(const std::string& title, const std::string& verdict, const std::string& body) {
  return fmt::format("<div class=\"side\"><h3>{} {}</h3>\n{}</div>\n", html::escape(title), verdict,
                     body);
}

std::string picture(const std::string& title, const replay::Player& player, std::size_t index,
                    std::string_view view, const std::string& sources) {
  const replay::Side& side = player.side(index);
  return column(title, html::verdict(side.trace()),
                html::whereabouts(side) + html::memory(player, index) +
                    html::view(player, index, view) + sources + html::findings(side.trace()));
}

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
    return section(step.title, text, sides);
  }

  [[nodiscard]] std::string ending() const {
    std::string sides;
    for (const std::string& id : {lesson_.opening.left, lesson_.opening.right}) {
      if (id.empty()) continue;
      const Stage& stage = lesson_.stage(id);
      const std::string commands =
          fmt::format("{}", fmt::join(plain_commands(lesson_, {id}), "\n"));
      sides += column(stage.title, "",
                      source(stage.kernel) +
                          "<h4>With NVIDIA's tools alone</h4><pre class=\"commands\">" +
                          html::escape(commands) + "</pre>");
    }
    return section("The rule to remember", html::prose(lesson_.rule), sides);
  }

  [[nodiscard]] std::string exercise(const Exercise& exercise) const {
    std::string text = html::prose(exercise.task);
    for (std::size_t i = 0; i < exercise.hints.size(); ++i) {
      text += html::folded(fmt::format("Hint {}", i + 1), html::prose(exercise.hints[i]));
    }
    return section("Exercise", text,
                   column("The kernel to repair", "", source(exercise.faulty.kernel)));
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
      return column(stage.title, R"(<b class="bad">does not compile</b>)",
                    source(stage.kernel, scene) + "<pre>" + html::escape(shown.error) + "</pre>");
    }
    return picture(stage.title, player, index, scene.view,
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

/// The sides where they stand, each with the file that it is in and the finding's lines lit.
std::string trace_sides(const replay::Player& player, const trace::Finding* finding) {
  std::string sides;
  for (std::size_t i = 0; i < player.size(); ++i) {
    const replay::Side& side = player.side(i);
    std::vector<trace::Location> places;
    if (finding != nullptr && i == player.leader()) places = finding->locations;
    const trace::Location here = side.location();
    const trace::Id file = places.empty() ? here.file : places.front().file;
    std::vector<std::uint32_t> lit;
    for (const trace::Location& place : places) {
      if (place.file == file) lit.push_back(place.line);
    }
    std::string source;
    if (file != trace::no_id) {
      const trace::SourceFile& text = side.program().files[file];
      source = html::folded(text.path,
                            html::listing(text.text, lit, here.file == file ? here.line : 0), true);
    }
    sides +=
        picture(side.trace().label, player, i, finding != nullptr ? "memory" : "output", source);
  }
  return sides;
}

}  // namespace

std::string lesson_handout(const Lesson& lesson, const runner::Settings& settings,
                           bool from_recording, const Job& job) {
  LessonWriter writer(lesson, settings, from_recording, job);
  std::string sections;
  for (const Step& step : lesson.steps) sections += writer.step(step);
  sections += writer.ending();
  if (lesson.exercise) sections += writer.exercise(*lesson.exercise);
  return page(lesson.title, sections);
}

std::string trace_handout(const std::string& title, std::span<const trace::Trace> runs) {
  constexpr std::size_t most_findings = 40;
  std::vector<SharedTrace> traces;
  for (const trace::Trace& run : runs) traces.emplace_back(SharedTrace{}, &run);  // not owned
  replay::Player player;
  player.show(traces);
  std::string sections;
  for (std::size_t side = 0; side < player.size(); ++side) {
    const std::span findings = runs[side].findings;
    for (const trace::Finding& finding : findings.first(std::min(findings.size(), most_findings))) {
      const bool kept = player.seek(side, finding);
      player.lead(side);
      sections +=
          section(fmt::format("{}: {}", name(severity(finding.kind)), name(finding.kind)),
                  fmt::format("<p>{}.</p><p>{}</p>{}", html::message(finding.message),
                              html::message(finding.remedy),
                              kept ? "" : "<p><em>The picture is of another moment.</em></p>"),
                  trace_sides(player, &finding));
    }
  }
  player.seek(replay::Scene{.moment = "launch last, end"});
  sections += section("The end of the run",
                      "<p>A block of the last launch that was kept, and the program's output.</p>",
                      trace_sides(player, nullptr));
  return page(title, sections);
}

}  // namespace smemlab::workbook

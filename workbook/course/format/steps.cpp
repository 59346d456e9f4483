#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "course/format/lesson_file.h"
#include "replay/find.h"
#include "scene/views.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

/// Takes the box off a paragraph that starts an answer, and says whether it was ticked.
std::optional<bool> take_box(Paragraph& paragraph) {
  if (paragraph.depth != 1 || paragraph.marker.empty() || paragraph.spans.empty()) return {};
  std::string& text = paragraph.spans.front().text;
  const bool ticked = text.starts_with("[x] ") || text.starts_with("[X] ");
  if (!ticked && !text.starts_with("[ ] ")) return {};
  text.erase(0, 4);
  if (text.empty()) paragraph.spans.erase(paragraph.spans.begin());
  paragraph.marker.clear();
  return ticked;
}

Question read_question(const Section& section, Mistakes& mistakes) {
  Question question;
  for (Paragraph paragraph : section.text) {
    if (const auto ticked = take_box(paragraph)) {
      paragraph.depth = 0;
      question.answers.push_back({.choice = {paragraph}, .correct = *ticked});
    } else if (question.answers.empty()) {
      question.prompt.push_back(paragraph);
    } else if (paragraph.depth == 0) {
      mistakes.add(paragraph.line, "indent this under the answer that it explains");
    } else {
      --paragraph.depth;
      question.answers.back().explanation.push_back(paragraph);
    }
  }
  for (const Answer& answer : question.answers) {
    if (!answer.explanation.empty()) continue;
    mistakes.add(answer.choice.front().line,
                 "explain this answer, in an indented paragraph after a blank line");
  }
  if (question.prompt.empty()) mistakes.add(section.line, "the question has no prompt");
  if (question.answers.size() < 2 || std::ranges::none_of(question.answers, &Answer::correct)) {
    mistakes.add(section.line,
                 "a question needs two or more answers: `- [ ] wrong`, `- [x] right`");
  }
  return question;
}

constexpr std::size_t most_controls = 3;

/// For a step that names no controls: those that its text speaks of.
std::vector<std::string> mentioned_controls(const Step& step, const Lesson& lesson) {
  const std::string text = step.scene.has_picture ? plain_text(step.text) : "";
  const auto mentions = [&](const std::string& words) {
    return text.find(words) != std::string::npos;
  };
  std::vector<std::string> controls;
  for (const Parameter& parameter : lesson.parameters) {
    if (mentions(parameter.label)) controls.push_back(parameter.name);
  }
  if (mentions("schedule")) controls.emplace_back("schedule");
  controls.resize(std::min(controls.size(), most_controls));
  return controls;
}

Step read_step(const Section& head, std::span<const Section> parts, const Lesson& lesson,
               Mistakes& mistakes) {
  Step step{.title = head.title, .text = head.text, .scene = lesson.opening, .line = head.line};
  if (step.title.empty()) mistakes.add(head.line, "the step has no title");
  if (step.text.empty()) mistakes.add(head.line, "the step has no text");
  if (std::ranges::find(lesson.steps, step.title, &Step::title) != lesson.steps.end()) {
    mistakes.add(head.line, "another step has this title");
  }
  if (!head.scenes.empty()) step.scene = read_scene(head.scenes.front(), lesson, mistakes);
  const auto is_taken = [&] { return std::ranges::count(lesson.steps, step.id, &Step::id) != 0; };
  step.id = step.scene.step_id.empty() ? id_of_title(step.title) : step.scene.step_id;
  if (is_taken() && !step.scene.step_id.empty())
    mistakes.add(head.line, "another step has this id; answers are remembered by it");
  if (is_taken()) step.id = step.title;
  if (!step.scene.names_controls) step.scene.controls = mentioned_controls(step, lesson);
  for (const Section& part : parts) {
    if (part.title == "Question" && !step.question) {
      step.question = read_question(part, mistakes);
    } else if (part.title == "Notes" && step.notes.empty()) {
      step.notes = part.text;
    } else if (part.title == "More" && step.more.empty()) {
      step.more = part.text;
    } else {
      mistakes.add(part.line,
                   "a step may have one `### Question`, one `### More` and one `### Notes`");
    }
  }
  return step;
}

void read_task(const Section& head, std::span<const Section> parts, Exercise& exercise,
               Mistakes& mistakes) {
  exercise.task = head.text;
  for (const Section& part : parts) {
    if (part.title == "Hint" && !part.text.empty()) {
      exercise.hints.push_back(part.text);
    } else if (part.title == "Solution" && exercise.explanation.empty()) {
      exercise.explanation = part.text;
    } else {
      mistakes.add(part.line, "an exercise has `### Hint`s with text, and one `### Solution`");
    }
  }
  if (exercise.task.empty()) mistakes.add(head.line, "the exercise has no task");
  const std::vector<Section> terms = parse_markdown(terms_of(exercise), head.line, mistakes);
  std::ranges::copy(terms.front().text, std::back_inserter(exercise.task));
}

void check_fences(const std::vector<Section>& sections, Mistakes& mistakes) {
  for (const Section& section : sections) {
    for (std::size_t i = section.level == 2 ? 1 : 0; i < section.scenes.size(); ++i) {
      mistakes.add(section.scenes[i].line - 1, "a step has one scene, before any `###` heading");
    }
  }
}

/// The phrases are tried on a run that did nothing, where only their form can be at fault.
void check_phrases(const Table& table, const SceneSpec& scene) {
  const replay::Side nothing(std::make_shared<model::Trace>());
  const auto check = [&](std::string_view key, const std::string& phrase) {
    try {
      if (key == "cells") {
        replay::find_cells(nothing, phrase);
      } else if (!phrase.empty()) {
        replay::find_moment(nothing.trace(), phrase);
      }
    } catch (const Error& error) {
      table.complain(key, error.what());
    }
  };
  check("moment", scene.moment);
  check("right_moment", scene.right_moment);
  for (const std::string& phrase : scene.cells) check("cells", phrase);
}

}  // namespace

std::vector<std::string> read_controls(const Table& table, const Lesson& lesson) {
  const std::vector<std::string> controls = table.texts("controls");
  for (const std::string& name : controls) {
    if (name == "schedule" || name == "engine" ||
        std::ranges::count(lesson.parameters, name, &Parameter::name) != 0)
      continue;
    table.complain("controls",
                   fmt::format("`{}` is no parameter, and not `schedule` or `engine`", name));
  }
  if (controls.size() > most_controls)
    table.complain("controls", fmt::format("a step has at most {} controls", most_controls));
  return controls;
}

SceneSpec read_scene(const SceneFence& fence, const Lesson& lesson, Mistakes& mistakes) {
  SceneSpec scene = lesson.opening;
  const auto toml = parse_toml(fence.text, fence.line, mistakes);
  if (!toml) return scene;
  const Table table(
      *toml, {},
      {"left", "right", "hide_right", "set", "schedule", "seed", "view", "colour", "moment",
       "right_moment", "cells", "lines", "summary", "why", "controls", "id", "picture"},
      mistakes);
  scene.left = table.text("left", scene.left);
  scene.right = table.text("right", scene.right);
  if (table.has("left")) known_stage(table, "left", scene.left, lesson);
  if (table.has("right") && !scene.right.empty()) known_stage(table, "right", scene.right, lesson);
  scene.step_id = table.text("id");
  scene.has_picture = table.boolean("picture", true);
  scene.hide_right = table.boolean("hide_right");
  for (const auto& [name, value] : read_set(table, lesson)) {
    check_allowed(table, "set", lesson.parameter(name), value);
    scene.values[name] = value;
  }
  read_schedule(table, scene);
  scene.needs_simulator = table.has("schedule") || table.has("seed");
  if (const auto view = table.one_of("view", scene::view_names())) {
    scene.view = scene::view_names()[*view];
  }
  if (const auto colour = table.one_of("colour", replay::colouring_names)) {
    scene.colouring = static_cast<replay::Colouring>(*colour);
    if (!table.has("view") && scene.colouring != replay::Colouring::value) scene.view = "memory";
  }
  scene.moment = table.text("moment");
  scene.right_moment = table.text("right_moment");
  if (scene.moment.empty() && scene.right_moment.empty()) scene.moment = "end";
  if (scene.right.empty() && !scene.right_moment.empty()) {
    table.complain("right_moment", "the scene has no right side");
  }
  scene.cells = table.texts("cells");
  scene.why = table.text("why");
  scene.controls = read_controls(table, lesson);
  scene.names_controls = table.has("controls");
  scene.summary = table.boolean("summary");
  check_phrases(table, scene);
  scene.lines = table.texts("lines");
  if (std::ranges::any_of(scene.lines, [](const auto& piece) { return trim(piece).empty(); })) {
    table.complain("lines", "an empty piece of text would match every line");
  }
  return scene;
}

void read_steps(const std::vector<Section>& sections, Lesson& lesson, Mistakes& mistakes) {
  check_fences(sections, mistakes);
  if (const RichText& stray = sections.front().text; !stray.empty()) {
    mistakes.add(stray.front().line, "this belongs to no step; start one with `## Title`");
  }
  bool after_exercise = false;
  for (auto head = sections.begin() + 1; head != sections.end();) {
    const auto next = std::find_if(head + 1, sections.end(),
                                   [](const Section& section) { return section.level != 3; });
    const std::span parts(head + 1, next);
    if (after_exercise) {
      mistakes.add(head->line, "the exercise comes last");
    } else if (head->level == 2) {
      lesson.steps.push_back(read_step(*head, parts, lesson, mistakes));
    } else if (head->level != 1 || head->title != "Exercise") {
      mistakes.add(head->line, "expected a step's `## Title`, or `# Exercise`");
    } else if (lesson.exercise) {
      after_exercise = true;
      read_task(*head, parts, *lesson.exercise, mistakes);
    } else {
      mistakes.add(head->line, "the front matter has no [exercise]");
    }
    head = next;
  }
  if (lesson.steps.empty() && (!lesson.stages.empty() || !lesson.exercise))
    mistakes.add(sections.front().line, "the lesson has no `## Step`");
  if (!lesson.steps.empty() && lesson.stages.empty() && lesson.exercise && mistakes.found().empty())
    mistakes.add(lesson.steps.front().line,
                 "a step needs a [[stage]] to show; put the task under `# Exercise`");
  if (lesson.exercise && !after_exercise) {
    mistakes.add(lesson.exercise->faulty.line, "no `# Exercise` section follows the steps");
  }
}

}  // namespace smemlab::course

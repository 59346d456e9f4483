#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

void act(Frame& frame, void (ExerciseAttempt::*action)()) {
  frame.later([action](Session& session) { (*session.attempt.*action)(); });
}

void draw_verdict(Frame& frame) {
  const grading::Verdict* verdict = frame.session.attempt->verdict();
  if (verdict == nullptr) {
    if (frame.session.visit->progress().exercise_passed) {
      icon_label(Icon::tick, frame.colours().good);
      ImGui::SameLine();
      wrapped_label("You passed this exercise earlier. The code on show has not been checked.");
    }
    return;
  }
  const presentation::Outcome outcome = presentation::outcome_of(*verdict);
  callout(frame.theme, "verdict", colour_of(frame.colours(), outcome.tone), [&] {
    prose(frame.theme, from_message(outcome.explanation, outcome.text));
    mark("verdict", ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), outcome.text);
    if (frame.session.attempt->speaks_of_another_run(frame.session.comparison.engines) &&
        button(frame.theme, "Show that run")) {
      act(frame, &ExerciseAttempt::show_failed_run);
    }
  });
  if (verdict->printed.empty()) return;
  section(frame.theme, "That run printed");
  const FontScope font(frame.theme.fonts().code, code_size);
  const std::vector<std::string_view> lines = split_lines(verdict->printed);
  const float height = static_cast<float>(std::min<std::size_t>(lines.size(), 6)) *
                       ImGui::GetTextLineHeightWithSpacing();
  if (ImGui::BeginChild("printed", {0, height + frame.px(4)})) {
    for (const std::string_view line : lines) wrapped_label(line);
  }
  ImGui::EndChild();
  mark("printed", ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), verdict->printed);
}

void draw_help(Frame& frame) {
  const ExerciseAttempt& attempt = *frame.session.attempt;
  const course::Exercise& exercise = attempt.exercise();
  const course::LessonProgress& progress = frame.session.visit->progress();
  const std::size_t shown = std::min(progress.hints_shown, exercise.hints.size());
  const float width =
      (ImGui::GetContentRegionAvail().x - (2 * ImGui::GetStyle().ItemSpacing.x)) / 3;
  if (button(frame.theme, "Hint",
             {.width = width,
              .obstacle = shown < exercise.hints.size() ? "" : "There are no more hints."})) {
    act(frame, &ExerciseAttempt::show_hint);
  }
  ImGui::SameLine();
  if (button(frame.theme, "Solution",
             {.width = width,
              .obstacle = attempt.solution_available() ? ""
                          : exercise.has_solution
                              ? "The solution opens after a pass, or after the last hint."
                              : "This copy has no solution."})) {
    act(frame, &ExerciseAttempt::show_solution);
  }
  ImGui::SameLine();
  if (button(frame.theme, "Start again",
             {.width = width, .tip = "Back to the faulty kernel. Undo brings back your text."})) {
    act(frame, &ExerciseAttempt::reset);
  }
  if (progress.solution_shown && !exercise.explanation.empty()) {
    heading(frame.theme, "Solution", text_size);
    prose(frame.theme, exercise.explanation);
  }
  for (std::size_t i = shown; i-- > 0;) {  // The newest comes first, where it is in view.
    heading(frame.theme, fmt::format("Hint {} of {}", i + 1, exercise.hints.size()), text_size);
    prose(frame.theme, exercise.hints[i]);
  }
}

}  // namespace

void draw_exercise(Frame& frame) {
  prose(frame.theme, frame.session.attempt->exercise().task);
  ImGui::Spacing();
  const bool checking = frame.session.attempt->progress().has_value();
  if (button(frame.theme, "Check my answer",
             {.width = ImGui::GetContentRegionAvail().x,
              .primary = true,
              .tip = frame.session.attempt->verdict() != nullptr
                         ? ""
                         : "Runs your kernel on several sizes, under every schedule.",
              .obstacle = checking ? "The check is under way."
                                   : frame.session.comparison.obstacle(TraceSource::simulator)})) {
    frame.later([](Session& session) {
      const Engines& engines = session.comparison.engines;
      session.attempt->check(engines.runs, engines.options.settings);
    });
  }
  draw_verdict(frame);
  draw_help(frame);
}

}  // namespace smemlab::gui

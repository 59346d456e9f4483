#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"

namespace smemlab::gui {
namespace {

void draw_step(const Frame& frame, const course::Step& step) {
  if (step.notes.empty()) wrapped_label("This step has no notes.", frame.colours().muted);
  {
    const FontScope font(frame.theme.fonts().text, heading_size);
    prose(frame.theme, step.notes);
  }
  ImGui::Separator();
  prose(frame.theme, step.text, frame.colours().muted);
  if (!step.question) return;
  ImGui::Separator();
  prose(frame.theme, step.question->prompt);
  for (const course::Answer& answer : step.question->answers) {
    icon_label(answer.correct ? Icon::tick : Icon::cross,
               answer.correct ? frame.colours().good : frame.colours().error);
    ImGui::SameLine();
    ImGui::BeginGroup();
    prose(frame.theme, answer.choice);
    prose(frame.theme, answer.explanation, frame.colours().muted);
    ImGui::EndGroup();
  }
}

std::string what_comes_next(const Session& session) {
  const LessonVisit& visit = *session.visit;
  if (session.presenting() && visit.secrets().pending()) return "the reveal";
  const std::optional<presentation::Place> next = session.beside(replay::Direction::forward);
  const course::Lesson* lesson = next ? session.course.catalogue().find(next->lesson) : nullptr;
  if (lesson == nullptr) return "the end";
  return lesson->id == visit.lesson().id ? presentation::slide_title(*lesson, next->slide)
                                         : "the lesson \u201c" + lesson->title + "\u201d";
}

}  // namespace

void draw_speaker_notes(Frame& frame) {
  if (!frame.session.visit) return placeholder(frame.theme, "Only lessons have speaker notes.");
  const LessonVisit& visit = *frame.session.visit;
  draw_slide_marks(frame, ImGui::GetContentRegionAvail().x);
  heading(frame.theme, visit.slide().title);
  ImGui::PushID(static_cast<int>(visit.index()));
  scrolling("notes", ImGui::GetTextLineHeightWithSpacing(), [&] {
    if (visit.slide().step != nullptr) return draw_step(frame, *visit.slide().step);
    prose(frame.theme,
          visit.at_exercise() ? visit.lesson().exercise->explanation : visit.lesson().rule);
  });
  ImGui::PopID();
  elided_label("Page Down: " + what_comes_next(frame.session), ImGui::GetContentRegionAvail().x,
               frame.colours().accent);
}

}  // namespace smemlab::gui

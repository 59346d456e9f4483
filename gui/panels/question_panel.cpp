#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

constexpr float answer_padding = 4;

float letter_width() { return ImGui::GetFontSize() * 1.7F; }

float room_for_words(const Frame& frame, float width) {
  return width - letter_width() - frame.px(answer_padding);
}

float answer_height(const Frame& frame, const course::Answer& answer, float width) {
  return prose_height(frame.theme, answer.choice, room_for_words(frame, width)) +
         (2 * frame.px(answer_padding));
}

/// A box with the answer's letter and words. True if it was pressed.
bool draw_answer(const Frame& frame, const course::Answer& answer, std::size_t index, bool chosen) {
  const Palette& colours = frame.colours();
  const float size = ImGui::GetFontSize();
  const float padding = frame.px(answer_padding);
  const float indent = letter_width();
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = answer_height(frame, answer, width);
  const std::string letter(1, static_cast<char>('A' + (index % 26)));

  ImGui::BeginGroup();
  const bool pressed = ImGui::InvisibleButton(letter.c_str(), {width, height});
  mark("answer " + letter);
  const ImU32 verdict = answer.correct ? colours.good : colours.error;
  const ImU32 edge = ImGui::IsItemHovered() ? colours.accent : colours.border;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end = ImGui::GetItemRectMax();
  list.AddRectFilled(corner, end, mix(colours.panel, verdict, chosen ? 0.12F : 0), frame.px(4));
  list.AddRect(corner, end, chosen ? verdict : edge, frame.px(4));
  const ImVec2 badge{corner.x + (indent / 2), corner.y + padding + (size * 0.65F)};
  if (chosen) {
    draw_icon(list, answer.correct ? Icon::tick : Icon::cross, badge, size * 0.8F, verdict);
  } else {
    const FontScope font(frame.theme.fonts().bold);
    draw_text(badge, {0.5F, 0.5F}, letter, colours.accent);
  }
  ImGui::SetCursorScreenPos({std::round(corner.x + indent), std::round(corner.y + padding)});
  prose(frame.theme, answer.choice, 0, room_for_words(frame, width));
  ImGui::EndGroup();
  return pressed;
}

}  // namespace

float question_height(const Frame& frame, float width) {
  const LessonVisit& visit = *frame.session.visit;
  const course::Question* question = visit.slide().question();
  if (question == nullptr) return 0;
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  float height =
      ImGui::GetFontSize() + prose_height(frame.theme, question->prompt, width) + (4 * spacing);
  float explanation = 0;
  for (const course::Answer& answer : question->answers) {
    height += answer_height(frame, answer, width) + spacing;
    if (answer.correct)
      explanation = std::max(explanation, prose_height(frame.theme, answer.explanation, width));
  }
  return height + explanation;
}

void draw_question(Frame& frame) {
  const LessonVisit& visit = *frame.session.visit;
  if (visit.slide().question() == nullptr) return;
  const course::Question& question = *visit.slide().question();
  ImGui::Spacing();
  {
    const FontScope font(frame.theme.fonts().bold);
    label("Predict", frame.colours().accent);
  }
  prose(frame.theme, question.prompt);

  // An explanation that has just opened may lie below the pane's edge.
  int& frames_to_follow = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("follow"));
  for (std::size_t i = 0; i < question.answers.size(); ++i) {
    const course::Answer& answer = question.answers[i];
    const bool is_solved = visit.answer() && question.answers[*visit.answer()].correct;
    const bool chosen =
        visit.answer() == i || (is_solved && answer.correct);  // Several may be right.
    if (draw_answer(frame, answer, i, chosen)) {
      frame.later([i](Session& session) { session.visit->choose_answer(i); });
      frames_to_follow = 3;
    }
  }
  if (!visit.answer()) return;
  // Below all the answers, so that none of them moves.
  const course::Answer& answer = question.answers[*visit.answer()];
  prose(frame.theme, answer.explanation, answer.correct ? 0 : frame.colours().muted);
  mark("explanation");
  const float overhang = ImGui::GetCursorPosY() - ImGui::GetScrollY() - ImGui::GetWindowHeight();
  if (frames_to_follow > 0 && overhang > 0) ImGui::SetScrollY(ImGui::GetScrollY() + overhang);
  frames_to_follow = std::max(frames_to_follow - 1, 0);
}

}  // namespace smemlab::gui

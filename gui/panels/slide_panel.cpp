#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

void turn(Frame& frame, replay::Direction direction) {
  frame.later([direction](Session& session) { session.turn(direction); });
}

void draw_summary(Frame& frame) {
  const course::Lesson& lesson = frame.session.visit->lesson();
  callout(frame.theme, "rule", frame.colours().accent, [&] { prose(frame.theme, lesson.rule); });
}

}  // namespace

void draw_slide_marks(Frame& frame, float room) {
  const LessonVisit& visit = *frame.session.visit;
  const Palette& colours = frame.colours();
  const std::size_t count = presentation::slide_count(visit.lesson());
  const float width = room / static_cast<float>(count);
  const float height = ImGui::GetFrameHeight();
  for (std::size_t slide = 0; slide < count; ++slide) {
    if (slide > 0) ImGui::SameLine(0, 0);
    const std::string name = fmt::format("slide {}", slide + 1);
    if (ImGui::InvisibleButton(name.c_str(), {width, height}))
      frame.later([slide](Session& session) { session.visit->go_to(slide); });
    mark(name);
    const bool is_on_route = frame.session.route().includes({visit.lesson().id, slide});
    tooltip(fmt::format("{} of {}: {}{}", slide + 1, count,
                        presentation::slide_title(visit.lesson(), slide),
                        is_on_route ? "" : " (not in the playlist)"));
    const ImVec2 corner = ImGui::GetItemRectMin();
    const bool stands_out = slide == visit.index() || ImGui::IsItemHovered();
    const float inset = (height / 2) - frame.px(stands_out ? 5 : is_on_route ? 3 : 1);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {corner.x, corner.y + inset}, {corner.x + (width * 0.85F), corner.y + height - inset},
        slide <= visit.index() ? colours.accent : colours.border, frame.px(3));
  }
}

void draw_slide_text(Frame& frame) {
  const LessonVisit& visit = *frame.session.visit;
  draw_offer(frame);
  if (const course::Step* step = visit.slide().step) {
    prose(frame.theme, step->text);
    mark("step text");
    if (!step->more.empty() && link(frame.theme, "More")) ImGui::OpenPopup("more");
    if (ImGui::BeginPopup("more")) {
      prose(frame.theme, step->more, 0, frame.px(420));
      ImGui::EndPopup();
    }
    draw_question(frame);
  } else if (visit.at_exercise()) {
    draw_exercise(frame);
  } else {
    draw_summary(frame);
  }
}

void draw_offer(Frame& frame) {
  const std::optional<Offer> offer = frame.session.visit->offer();
  if (!offer) return;
  const auto offer_button = [&](const std::string& text, TraceSource source) {
    if (!button(frame.theme, text, {.width = ImGui::GetContentRegionAvail().x})) return;
    frame.later([source](Session& session) { session.visit->accept_offer(source); });
  };
  callout(frame.theme, "offer", frame.colours().warning, [&] {
    prose(frame.theme, from_message(offer->reason));
    if (offer->simulator) {
      offer_button(fmt::format("Simulate the {} schedule",
                               name(frame.session.visit->slide().scene.schedule)),
                   TraceSource::simulator);
    }
    if (offer->recording) offer_button("Show the recording", TraceSource::recording);
  });
}

void draw_slide_buttons(Frame& frame) {
  const LessonVisit& visit = *frame.session.visit;
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  const std::string at_start =
      frame.session.beside(replay::Direction::back) ? "" : "This is the first step.";
  if (button(frame.theme, "Back", {.width = width, .tip = "Page Up", .obstacle = at_start}))
    turn(frame, replay::Direction::back);
  ImGui::SameLine();

  const std::optional<presentation::Place> next = frame.session.beside(replay::Direction::forward);
  const bool leaves = next && next->lesson != visit.lesson().id;
  const bool waits =
      visit.secrets().outcome || (visit.at_exercise() && !visit.progress().exercise_passed);
  const char* at_end = frame.session.route().has_playlist() ? "This is the end of the lecture."
                                                            : "This is the last lesson.";
  if (button(frame.theme,
             !next    ? "The end"
             : leaves ? "Next lesson"
                      : "Next",
             {.width = width,
              .primary = next && !waits,
              .tip = "Page Down",
              .obstacle = next ? "" : at_end})) {
    turn(frame, replay::Direction::forward);
  }
}

}  // namespace smemlab::gui

#include "gui/screens/lesson_screen.h"

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "presentation/figures.h"

namespace smemlab::gui {
namespace {

constexpr float largest_lesson_type = 19;
constexpr float slide_title_size = 25;
constexpr float control_type = 17;
constexpr float slide_code_size = 17;
constexpr float enlarged_code_size = 26;
/// Holds the lines of the exercises unbroken. A wider editor has larger type.
constexpr float least_editor_width = 540;

/// All that a presenter may want to change, behind one link.
void draw_adjustments(Frame& frame) {
  if (link(frame.theme, "Adjust", "The parameters, the schedule, and recording or live"))
    ImGui::OpenPopup("adjust");
  ImGui::SetNextWindowSize({frame.px(380), 0});
  if (!ImGui::BeginPopup("adjust")) return;
  if (!frame.session.visit->at_exercise()) draw_parameters(frame);
  draw_engine_choice(frame);
  ImGui::EndPopup();
}

void draw_top_bar(Frame& frame) {
  Session& session = frame.session;
  const FontScope font(frame.theme.fonts().text, control_type);
  const float width = ImGui::GetContentRegionAvail().x;
  const float left = ImGui::GetCursorPosX();
  if (const std::optional<Target>& back = session.way_back()) {
    const std::string name =
        elide(std::filesystem::path(back->names[0]).filename().string(), width * 0.12F);
    if (link(frame.theme, "\u2039 " + name, "Back to your program"))
      frame.later([target = *back](Session& later) { later.open(target); });
  } else if (link(frame.theme, "\u2039 Lessons")) {
    session.focus.screen = ScreenKind::home;
  }
  ImGui::SameLine(0, frame.px(24));
  {
    const FontScope bold(frame.theme.fonts().bold);
    ImGui::AlignTextToFramePadding();
    elided_label(session.title(), left + (width * 0.42F) - ImGui::GetCursorPosX());
  }
  ImGui::SameLine(left + (width * 0.44F));
  draw_slide_marks(frame, width * 0.2F);

  const std::string present = session.presenting() ? "Stop presenting" : "Present";
  const std::string explore = "Explore \u203a";
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  align_right(button_width(present) + spacing + button_width(explore) +
              (session.presenting() ? button_width("Adjust") + spacing : 0));
  if (session.presenting()) {
    draw_adjustments(frame);
    ImGui::SameLine();
  }
  if (link(frame.theme, present, "F5"))
    frame.later([](Session& later) { later.set_presenting(!later.presenting()); });
  ImGui::SameLine();
  if (link(frame.theme, explore, "Step, edit and change everything, at this moment (Ctrl+E)"))
    session.focus.screen = ScreenKind::explore;
}

void draw_step_controls(Frame& frame, std::span<const std::string> controls) {
  draw_parameters(frame, controls);
  if (std::ranges::count(controls, "engine") != 0) draw_sources(frame);
  if (std::ranges::count(controls, "schedule") == 0) return;
  ImGui::AlignTextToFramePadding();
  label("Order of warps");
  ImGui::SameLine();
  draw_schedule(frame, ImGui::GetContentRegionAvail().x);
}

/// With the longest explanation, so that answering changes no size.
float words_height(const Frame& frame, float width) {
  const LessonVisit& visit = *frame.session.visit;
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  if (visit.slide().step == nullptr)
    return prose_height(frame.theme, visit.lesson().rule, width - frame.px(24)) + frame.px(30) +
           spacing;
  return prose_height(frame.theme, visit.slide().step->text, width) +
         question_height(frame, width) + spacing +
         (visit.slide().step->more.empty() ? 0 : ImGui::GetFrameHeightWithSpacing());
}

bool covers_right_side(const Frame& frame) {
  return frame.session.comparison.playback.right_hidden();
}

/// A step that hides its right side has room for its code there.
bool has_code_beside(const Frame& frame) {
  const course::Step* step = frame.session.visit->slide().step;
  return step != nullptr && step->scene.hide_right && !step->scene.right.empty();
}

void draw_text_card(Frame& frame, DiffPanel& diff) {
  const LessonVisit& visit = *frame.session.visit;
  const std::span<const std::string> controls =
      visit.at_exercise() ? std::span<const std::string>() : visit.slide().scene.controls;
  const FontScope control_font(frame.theme.fonts().text, control_type);
  const float width = ImGui::GetContentRegionAvail().x;
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  const float buttons = ImGui::GetFrameHeight() + frame.px(12);
  heading(frame.theme, visit.slide().title, slide_title_size);
  const float footer = (static_cast<float>(controls.size()) * ImGui::GetFrameHeightWithSpacing()) +
                       buttons + frame.px(10);
  const float room = ImGui::GetContentRegionAvail().y - footer;

  float code = 0;
  const bool has_code = visit.slide().scene.has_picture || !visit.slide().scene.lines.empty();
  if (!visit.at_exercise() && !has_code_beside(frame) && has_code) {
    const FontScope font(frame.theme.fonts().code, slide_code_size);
    code = diff.least_height(frame, width);
  }
  float size = largest_lesson_type;
  float words = room;
  for (; !visit.at_exercise(); --size) {
    const FontScope font(frame.theme.fonts().text, size);
    words = words_height(frame, width);
    if (size == text_size ||
        words + std::max(code, frame.px(size > control_type ? 190 : 0)) <= room)
      break;
  }
  if (!visit.at_exercise()) {
    // A scrollbar left by an earlier frame would else keep itself, by making a line wrap.
    const FontScope font(frame.theme.fonts().text, size);
    words = words_height(frame, width - ImGui::GetStyle().ScrollbarSize);
  }
  // Both scroll, if they must. A question comes before the code.
  const bool asks = visit.slide().question() != nullptr;
  if (visit.offer()) words += frame.px(130);
  words = std::min(words, std::max(room - code, room * (asks ? 1 : 0.5F)));
  ImGui::PushID(static_cast<int>(visit.index()));
  {
    const FontScope font(frame.theme.fonts().text, visit.at_exercise() ? control_type : size);
    scrolling("words", ImGui::GetContentRegionAvail().y - words, [&] { draw_slide_text(frame); });
  }
  const float bottom = ImGui::GetCursorPosY() + room - words;
  const bool is_beside = has_code_beside(frame) && covers_right_side(frame);
  if (has_code && !is_beside &&
      (room - words > frame.px(56) || (code > 0 && room - words >= code))) {
    const FontScope font(frame.theme.fonts().code, slide_code_size);
    diff.draw(frame, width, room - words - spacing, true);
  }
  ImGui::PopID();
  ImGui::SetCursorPosY(bottom + frame.px(2));
  draw_step_controls(frame, controls);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetContentRegionAvail().y - buttons);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, ImGui::GetStyle().FramePadding.y + frame.px(5));
  draw_slide_buttons(frame);
  ImGui::PopStyleVar();
}

/// Beside a single picture, the card grows until no line of its code is broken.
float text_card_width(const Frame& frame, DiffPanel& diff, float whole) {
  if (frame.session.visit->at_exercise()) return std::round(std::max(whole * 0.2F, frame.px(320)));
  const float least = whole * 0.345F;
  if (frame.session.comparison.columns().size() > 1) return std::round(least);
  const FontScope font(frame.theme.fonts().code, slide_code_size);
  return std::round(std::clamp(diff.unbroken_width(frame) + frame.px(30), least, whole * 0.43F));
}

void place_stage(Frame& frame, std::size_t column, Box area) {
  pane(frame.theme, column == 0 ? "stage 0" : "stage 1", area,
       [&] {
         draw_stage_header(frame, column);
         const Slide& slide = frame.session.visit->slide();
         if (slide.judged_run && scene::view_named(slide.scene.view).traits.shows_buffers &&
             frame.session.focus.view != slide.scene.view &&
             link(frame.theme, "\u2039 The buffers"))
           frame.session.focus.show_view(slide.scene.view);
         const Column& shown = frame.session.comparison.columns()[column];
         const Box pictures{ImGui::GetCursorScreenPos(), area.inset(1).max};
         const float height = ImGui::GetContentRegionAvail().y;
         const std::vector figures = presentation::figures_of(frame.session.focus.view);
         for (const presentation::Figure& figure : figures) {
           const bool is_last = &figure == &figures.back() || !shown.trace;
           ImGui::BeginChild(figure.view->name,
                             {0, is_last ? 0 : std::round(height * figure.share)});
           draw_picture(frame, column, figure.view->name);
           ImGui::EndChild();
           if (is_last) break;
         }
         if (shown.old()) veil(frame.theme, "old", pictures);
       },
       {14, 10});
}

void place_code(Frame& frame, DiffPanel& diff, Box area, float size) {
  pane(frame.theme, "code", area,
       [&] {
         const bool is_cover = !frame.session.focus.code_enlarged;
         if (is_cover) heading(frame.theme, "The code", heading_size + 1);
         const bool asks = frame.session.visit->slide().question() != nullptr;
         const bool offers_reveal = is_cover && covers_right_side(frame) && !asks;
         const float footer = offers_reveal ? ImGui::GetFrameHeightWithSpacing() : 0;
         const ImVec2 room = ImGui::GetContentRegionAvail();
         const float bottom = ImGui::GetCursorPosY() + room.y - footer;
         {
           const FontScope font(frame.theme.fonts().code, size);
           diff.draw(frame, room.x, room.y - footer, false);
         }
         if (!offers_reveal) return;
         ImGui::SetCursorPosY(bottom);
         if (button(frame.theme, "Show the other side", {.width = room.x}))
           frame.later([](Session& session) { session.visit->reveal(); });
       },
       {14, 10});
}

void place_editor(Frame& frame, Box area, SourcePanel& source, std::size_t column) {
  pane(frame.theme, column == 0 ? "source 0" : "source 1", area,
       [&] {
         heading(frame.theme, column == 0 ? "Your kernel" : "The solution", heading_size + 1);
         const float size = std::floor(code_size * area.width() / frame.px(least_editor_width));
         source.draw(frame, column, std::clamp(size, code_size, largest_lesson_type));
       },
       {10, 10});
}

}  // namespace

void draw_lesson_screen(Frame& frame, Box area, SourcePanels& sources, DiffPanel& diff) {
  Session& session = frame.session;
  const float gap = std::round(frame.px(9));
  area = area.inset(gap);
  bare_pane("top bar", cut_top(area, std::round(frame.px(28)), std::round(frame.px(6))),
            [&] { draw_top_bar(frame); });
  if (!session.visit->slide().scene.has_picture) {
    place_notices(frame, area);
    cut_left(area, std::round(area.width() * 0.18F), 0);
    return pane(frame.theme, "words", cut_left(area, std::round(area.width() * 0.78F), 0),
                [&] { draw_text_card(frame, diff); }, {28, 18});
  }
  pane(frame.theme, "words", cut_left(area, text_card_width(frame, diff, area.width()), gap),
       [&] { draw_text_card(frame, diff); }, {14, 12});
  place_notices(frame, area);
  if (session.focus.code_enlarged && !session.visit->at_exercise())
    return place_code(frame, diff, area, enlarged_code_size);

  const std::size_t columns = session.comparison.columns().size();
  if (session.visit->at_exercise()) {
    const float share = columns > 1 ? 0.5F : 0.58F;
    place_editor(frame, cut_left(area, std::round(area.width() * share), gap), sources[0], 0);
    if (columns > 1) return place_editor(frame, area, sources[1], 1);
  }
  const scene::ViewTraits& traits = scene::view_named(session.focus.view).traits;
  if (!traits.of_whole_run) {
    pane(frame.theme, "timeline", cut_bottom(area, frame.px(scene::PhaseLine::height + 10), gap),
         [&] { frame.views.draw_phases(frame.theme, session.comparison.playback.player); });
  }
  if (columns == 1) return place_stage(frame, 0, area);
  const bool stacked = traits.is_wide;
  const float half = std::floor(((stacked ? area.height() : area.width()) - gap) / 2);
  const auto cut = stacked ? cut_top : cut_left;
  place_stage(frame, 0, cut(area, half, gap));
  const Box second = cut(area, half, 0);
  covers_right_side(frame) ? place_code(frame, diff, second, slide_code_size)
                           : place_stage(frame, 1, second);
}

}  // namespace smemlab::gui

#include <fmt/format.h>

#include <cmath>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/box.h"

namespace smemlab::gui {
namespace {

std::string whereabouts(const Frame& frame, std::size_t column) {
  const Comparison& comparison = frame.session.comparison;
  const Column& shown = comparison.columns()[column];
  const auto side = comparison.playback.side_of(column);
  if (shown.working() && !shown.stands_in()) return "Running\u2026";
  if (!side) return "";
  if (shown.old()) return "Old picture, of the last good run";
  return presentation::origin_of(comparison.playback.player.side(*side), frame.session.focus.view);
}

/// Takes its room off the right of the line.
void draw_outcome(const Frame& frame, const presentation::Outcome& outcome, std::size_t column,
                  Box& line) {
  const FontScope font(frame.theme.fonts().bold, text_size + 1);
  const ImU32 colour = colour_of(frame.colours(), outcome.tone);
  const Box box = line.take_right(text_width(outcome.text) + frame.px(20));
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour, box.height() / 2);
  draw_text(box.centre(), {0.5F, 0.5F}, outcome.text, ink_on(colour));
  mark(fmt::format("outcome {}", column), box.min, box.max, outcome.text);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min, box.max))
    show_tooltip(outcome.explanation);
  line.take_right(frame.px(6));
}

void draw_stage_title(const Frame& frame, const std::string& title, std::size_t column, Box line) {
  float size = heading_size + 1;
  const auto fits = [&] {
    const FontScope font(frame.theme.fonts().bold, size);
    return text_width(title) <= line.width();
  };
  while (size > text_size && !fits()) --size;
  const FontScope font(frame.theme.fonts().bold, size);
  const std::string shown = elide(title, line.width());
  draw_text({line.min.x, line.centre().y}, {0, 0.5F}, shown, frame.colours().text);
  mark(fmt::format("title {}", column), line.min, line.max, shown);
}

}  // namespace

void draw_stage_header(Frame& frame, std::size_t column) {
  const Column& shown = frame.session.comparison.columns()[column];
  const LessonVisit& visit = *frame.session.visit;
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  Box line{corner, {corner.x + width, corner.y + std::round(frame.px(27))}};

  const presentation::Outcome outcome = shown.outcome();
  if (!outcome.text.empty() && (!visit.secrets().outcome || shown.failure))
    draw_outcome(frame, outcome, column, line);
  draw_stage_title(frame, stage_title(visit.slide(), shown.plan.name, shown.plan.edited()), column,
                   line);

  ImGui::SetCursorScreenPos({corner.x, line.max.y});
  const FontScope font(frame.theme.fonts().text, text_size);
  const std::string origin = whereabouts(frame, column);
  elided_label(origin, width,
               shown.old() && shown.failure ? frame.colours().warning : frame.colours().muted);
  mark(fmt::format("origin {}", column), ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
       elide(origin, width));
  tooltip(visit.fallback_reason());
}

}  // namespace smemlab::gui

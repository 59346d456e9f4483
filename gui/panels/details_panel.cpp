#include <fmt/format.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

void draw_tab(Frame& frame, std::string_view name, const std::string& title, std::string_view tip) {
  if (tab(frame.theme, title, frame.session.focus.tab == name, tip))
    frame.session.focus.show_view(name);
  mark(fmt::format("tab {}", name));
  ImGui::SameLine(0, frame.px(2));
}

void draw_timing_buttons(Frame& frame) {
  const Comparison& comparison = frame.session.comparison;
  std::string obstacle = comparison.obstacle(TraceSource::gpu);
  if (obstacle.empty() && comparison.engines.source != TraceSource::gpu)
    obstacle = "Choose the GPU first.";
  if (obstacle.empty() && frame.session.progress()) obstacle = "A run is under way.";
  if (button(frame.theme, "Time on the GPU",
             {.tip = "Times the plain optimised builds, without probes.", .obstacle = obstacle})) {
    frame.later([](Session& session) { session.experiments.time_columns(); });
  }
  const SharedTrace& recorded = comparison.columns()[0].plan.recorded;
  if (!recorded || recorded->timings.empty() || comparison.engines.source == TraceSource::recording)
    return;
  ImGui::SameLine();
  if (button(frame.theme, "Recorded times",
             {.obstacle = comparison.obstacle(TraceSource::recording)})) {
    frame.later([](Session& session) { session.visit->accept_offer(TraceSource::recording); });
  }
}

void draw_search_button(Frame& frame) {
  const Comparison& comparison = frame.session.comparison;
  for (std::size_t column = 0; column < comparison.columns_shown(); ++column) {
    const SharedTrace& trace = comparison.columns()[column].trace;
    if (!trace || !trace->has(model::FindingKind::race)) continue;
    if (button(frame.theme, "Run under a failing schedule",
               {.tip = "Runs the program again on the simulator, in the first order of the threads "
                       "under which the race changes the result.",
                .obstacle = comparison.obstacle(TraceSource::simulator)})) {
      frame.later([column](Session& session) { session.experiments.search_schedules(column); });
    }
    return;
  }
}

void draw_tabs(Frame& frame) {
  Session& session = frame.session;
  draw_tab(frame, findings_tab, "Findings",
           "What the checks found. Click one to go to its moment.");
  for (const ViewInfo& view : view_list()) {
    if (view.traits.picture_tab == 0) draw_tab(frame, view.name, view.title, view.summary);
  }
  if (session.visit) {
    draw_tab(frame, commands_tab, "Commands",
             "How to reproduce this with nvcc and compute-sanitizer.");
  }
  ImGui::Dummy({frame.px(6), 0});
  ImGui::SameLine();
  if (session.comparison.columns()[0].plan.request) {
    const FontScope font(frame.theme.fonts().text, small_size);
    if (session.focus.tab == findings_tab) draw_search_button(frame);
    const bool is_view = session.focus.tab == session.focus.view;
    if (is_view && scene::view_named(session.focus.view).traits.shows_times)
      draw_timing_buttons(frame);
  }
  align_right(ImGui::GetFrameHeight());
  emphasis_button(session.focus, Emphasis::details, "More or less room for these tabs");
  mark("Enlarge the tabs");
}

/// The left column's part takes `left_share` of the width, if there are two.
void draw_side_by_side(Frame& frame, void (*draw)(Frame&, std::size_t), float left_share) {
  const std::size_t count = frame.session.comparison.columns_shown();
  const float gap = frame.px(20);
  const float left =
      count == 1 ? 0 : std::floor((ImGui::GetContentRegionAvail().x - gap) * left_share);
  const FontScope font(frame.theme.fonts().text, text_size - 1);
  for (std::size_t column = 0; column < count; ++column) {
    if (column > 0) ImGui::SameLine(0, gap);
    if (ImGui::BeginChild(column == 0 ? "left" : "right", {column == 0 ? left : 0, 0}))
      draw(frame, column);
    ImGui::EndChild();
  }
}

/// A right side with nothing to report leaves its room to the left one.
float share_of_left_findings(const Comparison& comparison) {
  const Column& right = comparison.columns().back();
  const bool quiet =
      !right.failure &&
      (!right.trace || (right.trace->findings.empty() && right.trace->problems.empty()));
  return quiet ? 0.76F : 0.5F;
}

}  // namespace

void draw_details(Frame& frame) {
  draw_tabs(frame);
  const std::string& tab = frame.session.focus.tab;
  if (tab == findings_tab) {
    draw_side_by_side(frame, draw_findings, share_of_left_findings(frame.session.comparison));
  } else if (tab == commands_tab) {
    draw_side_by_side(frame, draw_commands, 0.5F);
  } else {
    frame.views.draw(tab, frame.theme, frame.session.comparison.playback.player);
  }
}

}  // namespace smemlab::gui

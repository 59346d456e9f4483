#include "gui/panels/column_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gui/panels/controls.h"
#include "gui/panels/file_tools.h"
#include "gui/platform/landmarks.h"
#include "model/values.h"

namespace smemlab::gui {
namespace {

std::string in_capitals(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

void draw_alternatives(Frame& frame, std::size_t column) {
  const Session& session = frame.session;
  const Column& shown = session.comparison.columns()[column];
  for (std::size_t run = 0; run < session.file_runs().size(); ++run) {
    const SharedTrace& trace = session.file_runs()[run];
    if (choice(fmt::format("{}. {}", run + 1, trace->label), trace == shown.trace)) {
      frame.later([=](Session& later) { later.choose_file_run(column, run); });
    }
  }
  if (!session.visit) return;
  for (const course::Stage& stage : session.visit->lesson().stages) {
    if (choice(stage.id + ": " + stage.title, stage.id == shown.plan.name)) {
      frame.later(
          [column, id = stage.id](Session& later) { later.visit->choose_stage(column, id); });
    }
  }
}

/// The name in bold and the title after it. Where there are other stages, it opens their list.
void draw_title(Frame& frame, std::size_t column, float width, bool has_controls) {
  const Session& session = frame.session;
  const Plan& plan = session.comparison.columns()[column].plan;
  const bool has_others = has_controls && (session.visit ? !session.visit->at_exercise()
                                                         : session.file_runs().size() > 2);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  if (ImGui::InvisibleButton("title", {std::max(width, 1.0F), height}) && has_others) {
    ImGui::OpenPopup("stages");
  }
  mark(fmt::format("stage {}", column));
  tooltip(has_others ? plan.title + "\nClick for the other stages." : plan.title);
  const std::string name = session.visit ? in_capitals(plan.name) : plan.name;
  ImVec2 at{corner.x, corner.y + (height / 2)};
  const float end = corner.x + width - (has_others ? frame.px(14) : 0);
  const auto write = [&](ImFont* face, const std::string& text) {
    const FontScope font(face);
    const std::string fitting = elide(text, end - at.x);
    draw_text(at, {0, 0.5F}, fitting, frame.colours().text);
    if (!fitting.empty()) at.x += text_width(fitting) + frame.px(7);
  };
  write(frame.theme.fonts().bold, name);
  if (in_capitals(plan.title) != name) write(frame.theme.fonts().text, plan.title);
  if (!has_others) return;
  const float arrow = frame.px(4);
  ImGui::GetWindowDrawList()->AddTriangleFilled(
      {at.x - arrow / 2, at.y - arrow / 2}, {at.x + arrow * 1.5F, at.y - arrow / 2},
      {at.x + arrow / 2, at.y + arrow * 0.8F},
      ImGui::IsItemHovered() ? frame.colours().accent : frame.colours().muted);
  ImGui::SetNextWindowPos({corner.x, corner.y + height});
  if (!ImGui::BeginPopup("stages")) return;
  draw_alternatives(frame, column);
  ImGui::EndPopup();
}

void draw_first_row(Frame& frame, std::size_t column, SourcePanel* source) {
  const Session& session = frame.session;
  const presentation::Outcome verdict = session.comparison.columns()[column].outcome();
  Toolbar tools;
  if (!verdict.text.empty()) {
    tools.add(pill_width(frame.theme, verdict.text), [&] {
      pill(frame.theme, verdict.text, colour_of(frame.colours(), verdict.tone));
      tooltip(verdict.explanation);
    });
  }
  if (source != nullptr && session.comparison.playback.right_hidden()) {
    tools.add_button(frame, "Show the other side", "",
                     [](Session& later) { later.visit->reveal(); });
  }
  if (source != nullptr) add_file_tools(tools, frame, column, *source);
  draw_title(frame, column, tools.room(), source != nullptr);
  tools.draw();
}

/// Work that belongs to no column is shown in the first.
std::optional<Progress> progress_of(const Session& session, std::size_t column) {
  if (column == 0) return session.progress();
  const Column& shown = session.comparison.columns()[column];
  if (!shown.run || shown.run->ended()) return std::nullopt;
  return shown.run->task.progress();
}

std::string launch_of(const Comparison& comparison, std::size_t column) {
  const auto side = comparison.playback.side_of(column);
  if (!side) return {};
  const replay::Side& shown = comparison.playback.player.side(*side);
  return shown.launch() != nullptr ? launch_line(shown.trace().program, *shown.launch()) : "";
}

/// With how the plain build ended: "Live on H100 · plain build: PASS".
std::string origin_of(const model::Trace& trace) {
  std::string text = presentation::engine_of(trace);
  if (trace.plain_outcome)
    text += fmt::format(" \u00b7 plain build: {}",
                        trace.plain_outcome->exit_code == 0 ? "PASS" : "FAIL");
  return text;
}

void draw_origin(const Frame& frame, const model::Trace& trace, float width) {
  ImGui::AlignTextToFramePadding();
  elided_label(origin_of(trace), width,
               trace.provenance.recorded ? frame.colours().warning : frame.colours().muted);
}

/// If the origin would cut the launch line short, `may_wrap` puts it in a third row.
void draw_second_row(Frame& frame, std::size_t column, bool may_wrap) {
  const Comparison& comparison = frame.session.comparison;
  const Column& shown = comparison.columns()[column];
  const std::optional<Progress> progress = progress_of(frame.session, column);
  Toolbar tools;
  if (progress) tools.add_button(frame, "Cancel", "Ctrl+.", &Session::cancel);
  const std::string launch = launch_of(comparison, column);
  const float room = ImGui::GetContentRegionAvail().x;
  const float launch_width = [&] {
    const FontScope font(frame.theme.fonts().code);
    return text_width(launch) + ImGui::GetStyle().ItemSpacing.x;
  }();
  const float origin_width = shown.trace ? text_width(origin_of(*shown.trace)) : 0;
  const bool wraps = may_wrap && shown.trace && launch_width + origin_width > room;
  if (shown.trace && !wraps) {
    const float width = std::min(origin_width, room * 0.66F);
    tools.add(width, [&, width] { draw_origin(frame, *shown.trace, width); });
  }
  if (progress) {
    progress_bar(frame.theme, *progress, tools.room());
  } else {
    const FontScope font(frame.theme.fonts().code);
    ImGui::AlignTextToFramePadding();
    elided_label(launch, tools.room());
  }
  tools.draw();
  if (wraps) draw_origin(frame, *shown.trace, room);
}

}  // namespace

void draw_column_header(Frame& frame, std::size_t column, SourcePanel* source) {
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, frame.px(2));
  draw_first_row(frame, column, source);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, frame.px(1));
  {
    const FontScope font(frame.theme.fonts().text, small_size);
    draw_second_row(frame, column, source == nullptr);
  }
  ImGui::PopStyleVar(2);
}

float column_header_height(const Theme& theme) {
  return ImGui::GetFrameHeight() + theme.px(small_size + 6);
}

}  // namespace smemlab::gui

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"
#include "presentation/report.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

constexpr std::size_t most_rows = 200;

/// An icon and wrapped text. True if it was pressed.
bool draw_row(const Frame& frame, Icon icon, ImU32 colour, const course::RichText& text,
              bool pressable) {
  const float size = ImGui::GetFontSize();
  const float indent = std::round(size * 1.5F);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
  const bool pressed =
      ImGui::InvisibleButton("row", {width, prose_height(frame.theme, text, width - indent)});
  ImGui::PopID();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (pressable && ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    list.AddRectFilled(corner, ImGui::GetItemRectMax(), with_alpha(frame.colours().accent, 0.1F),
                       frame.px(3));
  }
  draw_icon(list, icon, {corner.x + (size * 0.6F), corner.y + (size * 0.65F)}, size, colour);
  ImGui::SetCursorScreenPos({corner.x + indent, corner.y});
  prose(frame.theme, text, 0, width - indent);
  ImGui::EndGroup();
  return pressed && pressable;
}

bool draw_row(const Frame& frame, model::Severity severity, const course::RichText& text,
              bool pressable = false) {
  return draw_row(frame, icon_of(severity), frame.theme.colour(severity), text, pressable);
}

void point_at(Frame& frame, std::size_t column, const model::Program& program,
              model::Location location) {
  if (!location.known()) return;
  frame.session.focus.line = {column, program.files[location.file].path, location.line};
}

void draw_failure(Frame& frame, std::size_t column, const Failure& failure) {
  if (failure.diagnostics.empty()) {
    draw_row(frame, failure.cancelled ? model::Severity::advice : model::Severity::error,
             from_message(failure.message));
  }
  for (const model::Diagnostic& error :
       std::span(failure.diagnostics).first(std::min(failure.diagnostics.size(), most_rows))) {
    const std::string place =
        error.file.empty() ? "" : fmt::format("{}:{}", error.file.filename().string(), error.line);
    if (draw_row(frame, model::Severity::error, from_message(error.message, place), true)) {
      frame.session.focus.line = {column, error.file.string(), error.line};
    }
  }
}

void draw_lesson_button(Frame& frame, const model::Finding& finding) {
  const course::Lesson* lesson = frame.session.course.catalogue().teaching(finding);
  if (lesson == nullptr || frame.session.visit) return;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::round(ImGui::GetFontSize() * 1.5F));
  if (button(frame.theme, "Lesson: " + lesson->title)) {
    frame.later([id = lesson->id](Session& later) { later.look_up_lesson(id); });
  }
}

/// Where there is little room, only the finding that was pressed, or else the first, has its
/// remedy.
bool has_room_for_remedies(const Frame& frame, const model::Trace& trace) {
  constexpr float lines_each = 4;
  const float needed =
      static_cast<float>(trace.findings.size()) * lines_each * ImGui::GetFontSize();
  return frame.session.focus.screen == ScreenKind::program ||
         frame.session.focus.emphasis == Emphasis::details || ImGui::GetWindowHeight() >= needed;
}

bool withholds_remedies(const Frame& frame) {
  return frame.session.visit && frame.session.visit->secrets().remedies;
}

void show_in_picture(Frame& frame, const model::Trace& trace, const model::Finding& finding,
                     std::size_t side) {
  Focus& focus = frame.session.focus;
  replay::Player& player = frame.session.comparison.playback.player;
  const auto shown = presentation::findings_shown(trace, nullptr);
  focus.finding = std::ranges::find(shown, &finding) - shown.begin();
  const scene::ViewInfo& view =
      scene::view_named(presentation::view_for(player.side(side), &finding));
  if (finding.kind == model::FindingKind::wrong_output && trace.saved_launches)
    player.inquire(side, {});
  const bool is_stuck = scene::view_named(focus.picture).traits.of_whole_run;
  if (view.traits.shows_buffers || is_stuck || focus.screen == ScreenKind::program)
    focus.picture = focus.view =
        view.traits.picture_tab != 0 || focus.screen == ScreenKind::program ? view.name : "memory";
}

void draw_finding(Frame& frame, std::size_t column, const model::Trace& trace,
                  const model::Finding& finding) {
  std::string title(name(finding.kind));
  if (finding.count > 1) title += fmt::format(" \u00d7{}", with_commas(finding.count));
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID pressed = ImGui::GetID("pressed finding");
  const auto number = static_cast<int>(&finding - trace.findings.data());
  const bool is_new = std::ranges::find(trace.findings, finding.remedy, &model::Finding::remedy) ==
                      trace.findings.begin() + number;
  const bool whole =
      ((is_new && has_room_for_remedies(frame, trace)) || storage.GetInt(pressed) == number) &&
      !withholds_remedies(frame);
  course::RichText text = from_message(
      finding.message + (whole && !finding.remedy.empty() ? ".\n" + finding.remedy : "."),
      title + ":");
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (draw_row(frame, severity(finding.kind), text, true)) {
    storage.SetInt(pressed, number);
    Playback& playback = frame.session.comparison.playback;
    const auto side = playback.side_of(column);
    if (side && !playback.player.seek(*side, finding) && !finding.witnesses.empty()) {
      const model::Moment& moment = finding.witnesses.back().moment;
      if (trace.block(moment.launch, moment.block) != nullptr) {
        frame.session.notices.tell("That moment lies beyond the part of its block that was kept.");
      } else {
        frame.later(
            [column, moment](Session& session) { session.experiments.open_block(column, moment); });
      }
    }
    if (side && column == 0 && !frame.session.visit) show_in_picture(frame, trace, finding, *side);
    if (!finding.locations.empty()) point_at(frame, column, trace.program, finding.locations[0]);
  }

  mark(fmt::format("{} {}", name(finding.kind), column), corner,
       {ImGui::GetItemRectMax().x, corner.y + ImGui::GetFontSize()});
}

/// A row that opens to the advice which is not among those `shown`.
void draw_folded_advice(Frame& frame, std::size_t column, const model::Trace& trace,
                        std::span<const model::Finding* const> shown) {
  const std::string summary = presentation::folded_advice(trace);
  if (summary.empty()) return;
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID("advice is unfolded");
  const bool is_open = storage.GetBool(key);
  if (draw_row(frame, model::Severity::advice,
               from_message(summary + (is_open ? " Click to fold." : " Click to unfold.")), true))
    storage.SetBool(key, !is_open);
  mark("folded advice", ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const auto is_folded = [&](const model::Finding& each) {
    return is_open && std::ranges::count(shown, &each) == 0;
  };
  for (const model::Finding& finding :
       trace.findings | std::views::filter(is_folded) | std::views::take(most_rows))
    draw_finding(frame, column, trace, finding);
}

/// Either the notes, or the problems that ended the run.
void draw_problems(Frame& frame, std::size_t column, const model::Trace& trace, bool notes) {
  for (const model::Problem& problem :
       std::span(trace.problems).first(std::min(trace.problems.size(), most_rows))) {
    if ((problem.kind == model::Problem::Kind::note) != notes) continue;
    if (draw_row(frame, notes ? model::Severity::advice : model::Severity::error,
                 from_message(problem.message), problem.location.known())) {
      point_at(frame, column, trace.program, problem.location);
    }
  }
}

void draw_coverage(const Frame& frame, const model::Trace& trace) {
  const auto cut_short = std::ranges::count(trace.blocks, true, &model::Block::truncated);
  std::string note;
  if (trace.blocks.size() < trace.coverage.blocks_checked) {
    note = fmt::format(
        "{} were checked. The window has {} of them: the first, and those with findings. ",
        counted(trace.coverage.blocks_checked, "block"), trace.blocks.size());
  }
  if (cut_short > 0) {
    note +=
        fmt::format("Only the start of {} was kept for viewing.", counted(cut_short, "long block"));
  }
  if (!note.empty()) prose(frame.theme, from_message(note), frame.colours().muted);
}

}  // namespace

void draw_findings(Frame& frame, std::size_t column) {
  const Column& shown = frame.session.comparison.columns()[column];
  if (shown.failure) return draw_failure(frame, column, *shown.failure);
  if (!shown.trace) return;
  const model::Trace& trace = *shown.trace;
  draw_problems(frame, column, trace, false);
  std::vector<model::FindingKind> seen;
  const std::optional<LessonVisit>& visit = frame.session.visit;
  const std::vector<const model::Finding*> findings = presentation::findings_shown(
      trace, visit && !shown.plan.edited() ? &visit->lesson() : nullptr);
  for (const model::Finding* each : findings | std::views::take(most_rows)) {
    const model::Finding& finding = *each;
    draw_finding(frame, column, trace, finding);
    if (std::ranges::count(seen, finding.kind) > 0 || !has_room_for_remedies(frame, trace))
      continue;
    seen.push_back(finding.kind);
    ImGui::PushID(static_cast<int>(finding.kind));
    draw_lesson_button(frame, finding);
    ImGui::PopID();
  }
  if (findings.size() > most_rows) {
    prose(frame.theme, from_message(fmt::format("The command `smemlab check` lists the other {}.",
                                                findings.size() - most_rows)));
  }
  if (!visit) draw_folded_advice(frame, column, trace, findings);
  if (const std::string extent = presentation::extent_of_silence(trace); !extent.empty()) {
    const bool is_good = shown.outcome().tone == presentation::Tone::good;
    draw_row(frame, Icon::tick, is_good ? frame.colours().good : frame.colours().muted,
             from_message(extent, "Nothing found"), false);
  }
  draw_problems(frame, column, trace, true);
  if (!scene::view_named(frame.session.focus.picture).traits.shows_buffers)
    draw_coverage(frame, trace);
}

}  // namespace smemlab::gui

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <ranges>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

void section(const Frame& frame, std::string_view title) {
  ImGui::Spacing();
  const FontScope font(frame.theme.fonts().bold, small_size);
  label(title, frame.colours().muted);
}

void listing(const Frame& frame, std::string_view text) {
  const FontScope font(frame.theme.fonts().code, small_size);
  prose(frame.theme, as_code(text));
}

void draw_options(const Frame& frame, const Target& target) {
  std::vector<std::string> words = target.names;
  model::Sources sources = target.sources;
  sources.launches.clear();  // The form shows them.
  std::ranges::copy(sources.options(), std::back_inserter(words));
  if (!target.arguments.empty()) words.emplace_back("--");
  words.insert(words.end(), target.arguments.begin(), target.arguments.end());
  listing(frame, shell_line(words));
}

void draw_input_file(Frame& frame) {
  section(frame, "Standard input");
  std::string path = frame.session.target().input_file.string();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  if (ImGui::InputTextWithHint("##input", "none; type a file's path", &path,
                               ImGuiInputTextFlags_EnterReturnsTrue)) {
    frame.later([path](Session& session) { session.give_input(path); });
  }
  mark("Standard input");
  tooltip("Each run reads this file from its start. Enter takes a new path.");
}

/// What is compared with what, and a button for each reference on offer.
void draw_expectations(Frame& frame, const Column& column) {
  section(frame, "Expected output");
  const float width = ImGui::GetContentRegionAvail().x;
  std::vector<std::string> texts;
  for (const model::Expectation& each : frame.session.target().expectations.list)
    texts.push_back(each.text());
  std::string text = fmt::to_string(fmt::join(texts, ", "));
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputTextWithHint("##expected", "none; type C=ref", &text,
                               ImGuiInputTextFlags_EnterReturnsTrue)) {
    frame.later([text](Session& session) {
      std::vector<model::Expectation> list;
      for (const auto part : std::views::split(text, ',')) {
        const std::string_view each = trim(std::string_view(part.begin(), part.end()));
        if (!each.empty()) list.push_back(model::Expectation::parse(each));
      }
      session.give_expectations(std::move(list));
    });
  }
  mark("Expected output");
  tooltip(
      "A kernel's parameter, and the host's variable or a .npy file that has its right values. "
      "Enter compares them.");
  if (!column.trace) return;
  for (const model::Expectation& offer : column.trace->outputs.offered) {
    if (button(frame.theme, fmt::format("Compare {} with {}", offer.output, offer.reference),
               {.width = width}))
      frame.later([offer](Session& session) { session.give_expectations({offer}); });
  }
}

/// For a file without a `main`. It starts with the compiler's suggestion.
void draw_launch_form(Frame& frame, const Column& column) {
  std::string text = fmt::to_string(fmt::join(frame.session.target().sources.launches, "\n"));
  if (text.empty() && column.failure) {
    for (const model::Diagnostic& error : column.failure->diagnostics) text += error.launch;
  }
  if (text.empty()) return;
  text = frame.session.focus.launches.value_or(text);
  section(frame, "Launch, in place of a main");
  const float width = ImGui::GetContentRegionAvail().x;
  {
    const FontScope font(frame.theme.fonts().code, small_size);
    if (ImGui::InputTextMultiline("##launches", &text, {width, 6 * ImGui::GetTextLineHeight()},
                                  ImGuiInputTextFlags_WordWrap)) {
      frame.session.focus.launches = text;
    }
  }
  mark("Launch form");
  wrapped_label(
      "One launch a line. float[64] is a buffer of made-up values; add =zero, =ramp or =unwritten "
      "for others.",
      frame.colours().muted);
  if (!button(frame.theme, "Launch", {.width = width, .primary = true})) return;
  std::vector<std::string> launches;
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty()) launches.emplace_back(trim(line));
  }
  frame.later([launches](Session& session) { session.give_launches(launches); });
}

void draw_launches(Frame& frame, const model::Trace& trace) {
  constexpr std::size_t most_listed = 100;
  replay::Player& player = frame.session.comparison.playback.player;
  section(frame, "Launches");
  const FontScope font(frame.theme.fonts().code, small_size);
  for (const model::Launch& launch :
       std::span(trace.launches).first(std::min(trace.launches.size(), most_listed))) {
    const std::string line =
        fmt::format("{} {}", launch.index + 1, launch_line(trace.program, launch));
    const auto block = std::ranges::find(trace.blocks, launch.index, &model::Block::launch);
    const bool current = player.side(0).launch() == &launch;
    if (choice(elide(line, ImGui::GetContentRegionAvail().x), current) &&
        block != trace.blocks.end()) {
      player.seek(0, {launch.index, block->index, block->activity.end()});
    }
    tooltip(line);
  }
}

void draw_run(Frame& frame, const model::Trace& trace) {
  const model::Coverage& coverage = trace.coverage;
  section(frame, "Checked");
  wrapped_label(fmt::format(
      "{} of {} in {} {}, with {} shared {}.", with_commas(coverage.blocks_checked),
      counted(coverage.blocks, "block"), with_commas(coverage.launches),
      coverage.launches == 1 ? "launch" : "launches", with_commas(coverage.shared_accesses),
      coverage.shared_accesses == 1 ? "access" : "accesses"));
  if (!trace.launches.empty()) draw_launches(frame, trace);
  section(frame, trace.has(model::Problem::Kind::not_done)
                     ? "Output so far"
                     : fmt::format("Output (exit status {})", trace.outcome.exit_code));
  const std::string printed = trace.outcome.standard_output.substr(0, 2000);
  if (printed.empty()) {
    wrapped_label("The program printed nothing.", frame.colours().muted);
  } else {
    listing(frame, printed);
  }
}

}  // namespace

void draw_program(Frame& frame) {
  const Session& session = frame.session;
  if (session.comparison.columns().empty()) return;
  heading(frame.theme, session.title());
  draw_options(frame, session.target());
  const Column& column = session.comparison.columns()[0];
  if (session.file_runs().empty()) {
    draw_launch_form(frame, column);
    draw_expectations(frame, column);
    draw_input_file(frame);
  } else {
    wrapped_label("A saved trace. Looking at it runs none of its code.", frame.colours().muted);
  }
  if (session.comparison.playback.side_of(0) == 0) draw_run(frame, *column.trace);
}

}  // namespace smemlab::gui

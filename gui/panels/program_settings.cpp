// What a program is run with.
#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/platform/landmarks.h"
#include "gui/state/words.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

void change(Frame& frame, const std::function<void(Target&)>& how) {
  frame.later([how](Session& session) { session.change_program(how); });
}

struct Field {
  const char* title;
  const char* hint;
  const char* tip;
};

/// Enter or leaving the field takes the text, and runs the program again.
void draw_field(Frame& frame, const Field& field, std::string text,
                void (*take)(Target&, const std::string&)) {
  section(frame.theme, field.title);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  ImGui::PushID(field.title);
  if (ImGui::InputTextWithHint("", field.hint, &text, ImGuiInputTextFlags_EnterReturnsTrue) ||
      ImGui::IsItemDeactivatedAfterEdit())
    change(frame, [take, text](Target& target) { take(target, text); });
  ImGui::PopID();
  mark(field.title);
  tooltip(fmt::format("{} Enter runs the program again.", field.tip));
}

void take_defines(Target& target, const std::string& text) {
  target.sources.defines.clear();
  for (std::string& word : split_words(text)) {
    if (word.starts_with("-D")) word.erase(0, 2);
    if (word.starts_with('-'))
      throw Error(fmt::format("`{}` is no macro: write NAME or NAME=VALUE", word));
    if (!word.empty()) target.sources.defines.push_back(std::move(word));
  }
}

void take_expectations(Target& target, const std::string& text) {
  target.expectations.list.clear();
  for (const std::string& word : split_words(replace_all(text, ",", " ")))
    target.expectations.list.push_back(model::Expectation::parse(word));
}

std::string version_text(const Frame& frame) {
  return frame.session.comparison.columns()[0].plan.is_version ? "Stop comparing"
                                                               : "Keep this version";
}

}  // namespace

void draw_program_settings(Frame& frame) {
  const Target& target = frame.session.target();
  draw_field(frame, {"Arguments", "none", "What `main` gets. Double quotes hold a word together."},
             join_words(target.arguments), [](Target& changed, const std::string& text) {
               changed.arguments = split_words(text);
             });
  draw_field(frame,
             {"Macros", "none; type TILE=32", "As after nvcc's -D, with spaces between them."},
             join_words(target.sources.defines), take_defines);
  std::vector<std::string> expectations;
  std::ranges::transform(target.expectations.list, std::back_inserter(expectations),
                         &model::Expectation::text);
  draw_field(
      frame,
      {"Expected output", "none; type C=ref",
       "A kernel's parameter, and the host's variable or a .npy file that has its right values."},
      join_words(expectations), take_expectations);
  draw_field(
      frame,
      {"Standard input", "none; type a file's path", "Each run reads this file from its start."},
      target.input_file.string(),
      [](Target& changed, const std::string& text) { changed.input_file = text; });
}

void draw_offers(Frame& frame) {
  const SharedTrace& trace = frame.session.comparison.columns()[0].trace;
  if (!trace) return;
  for (const model::Expectation& offer : trace->outputs.offered) {
    if (button(frame.theme, fmt::format("Compare {} with {}", offer.output, offer.reference),
               {.width = ImGui::GetContentRegionAvail().x,
                .primary = &offer == trace->outputs.offered.data()}))
      change(frame, [offer](Target& target) { target.expectations.list = {offer}; });
  }
}

float version_link_width(const Frame& frame) { return button_width(version_text(frame)); }

void draw_version_link(Frame& frame) {
  const bool compares = frame.session.comparison.columns()[0].plan.is_version;
  if (!link(frame.theme, version_text(frame),
            compares ? "" : "Then edit, and see the two beside each other"))
    return;
  if (!compares) return frame.later(&Session::keep_version);
  change(frame, [](Target& target) {
    target.beside.clear();
    target.kept_text.reset();
  });
}

// It starts with the compiler's suggestion.
void draw_launch_form(Frame& frame) {
  const Column& column = frame.session.comparison.columns()[0];
  std::string text = fmt::to_string(fmt::join(frame.session.target().sources.launches, "\n"));
  if (text.empty() && column.failure) {
    for (const model::Diagnostic& error : column.failure->diagnostics) text += error.launch;
  }
  if (text.empty()) return;
  text = frame.session.focus.launches.value_or(text);
  section(frame.theme, "Launch, in place of a main");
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
  change(frame, [launches](Target& target) { target.sources.launches = launches; });
}

}  // namespace smemlab::gui

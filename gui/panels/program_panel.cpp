#include <fmt/format.h>
#include <imgui.h>

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "model/values.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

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

void draw_launches(Frame& frame, const model::Trace& trace) {
  constexpr std::size_t most_listed = 100;
  replay::Player& player = frame.session.comparison.playback.player;
  section(frame.theme, "Launches");
  const FontScope font(frame.theme.fonts().code, small_size);
  for (const model::Launch& launch :
       std::span(trace.launches).first(std::min(trace.launches.size(), most_listed))) {
    const std::string line =
        fmt::format("{} {}", launch.index + 1, launch_line(trace.program, launch));
    const bool current = player.side(0).launch() == &launch;
    if (choice(elide(line, ImGui::GetContentRegionAvail().x), current)) {
      player.inquire(0, {launch.index});
    }
    tooltip(line);
  }
}

void draw_run(Frame& frame, const model::Trace& trace) {
  const model::Coverage& coverage = trace.coverage;
  section(frame.theme, "Checked");
  wrapped_label(fmt::format(
      "{} of {} in {} {}, with {} shared {}.", with_commas(coverage.blocks_checked),
      counted(coverage.blocks, "block"), with_commas(coverage.launches),
      coverage.launches == 1 ? "launch" : "launches", with_commas(coverage.shared_accesses),
      coverage.shared_accesses == 1 ? "access" : "accesses"));
  if (!trace.launches.empty()) draw_launches(frame, trace);
  draw_printed(frame, trace);
}

}  // namespace

void draw_printed(Frame& frame, const model::Trace& trace) {
  section(frame.theme, trace.has(model::Problem::Kind::not_done)
                           ? "Output so far"
                           : fmt::format("Output (exit status {})", trace.outcome.exit_code));
  const std::string printed = trace.outcome.standard_output.substr(0, 2000);
  if (printed.empty()) {
    wrapped_label("The program printed nothing.", frame.colours().muted);
  } else {
    listing(frame, printed);
  }
}

void draw_program(Frame& frame) {
  const Session& session = frame.session;
  if (session.comparison.columns().empty()) return;
  heading(frame.theme, session.title());
  draw_options(frame, session.target());
  const Column& column = session.comparison.columns()[0];
  if (session.file_runs().empty()) {
    draw_launch_form(frame);
    draw_offers(frame);
    draw_version_link(frame);
    if (!session.difference().empty()) prose(frame.theme, from_message(session.difference()));
    draw_program_settings(frame);
  } else {
    wrapped_label("A saved trace. Looking at it runs none of its code.", frame.colours().muted);
  }
  if (session.comparison.playback.side_of(0) == 0) draw_run(frame, *column.trace);
}

}  // namespace smemlab::gui

#include "gui/panels/controls.h"
#include "gui/panels/panels.h"
#include "gui/panels/prose.h"
#include "gui/platform/landmarks.h"

namespace smemlab::gui {
namespace {

void draw_failure(Frame& frame, const Failure& failure) {
  if (failure.diagnostics.empty()) return placeholder(frame.theme, failure.message);
  if (!failure.diagnostics[0].launch.empty()) {
    return placeholder(
        frame.theme,
        "This file has no main that can run here. Check the launch on the left, and press Launch.");
  }
  scrolling("compiler", 0, [&] {
    heading(frame.theme, "The compiler says", text_size);
    const FontScope font(frame.theme.fonts().code, code_size);
    prose(frame.theme, as_code(failure.message));
  });
}

}  // namespace

void draw_picture_tabs(Frame& frame) {
  for (const ViewInfo* view : scene::picture_views()) {
    const std::string_view name = view->name;
    if (view->traits.picture_tab != 1) ImGui::SameLine();
    if (tab(frame.theme, view->title, frame.session.focus.picture == name, view->summary))
      frame.session.focus.picture = frame.session.focus.view = name;
    mark(fmt::format("tab {}", name));
  }
}

void draw_picture(Frame& frame, std::size_t column, std::string_view view) {
  Comparison& comparison = frame.session.comparison;
  const Column& shown = comparison.columns()[column];
  const auto side = comparison.playback.side_of(column);
  if (!side) {
    if (shown.failure) return draw_failure(frame, *shown.failure);
    return placeholder(frame.theme, "Running\u2026");
  }
  replay::Player& player = comparison.playback.player;
  const auto before = player.side(*side).selected;
  frame.views.draw_side(view, frame.theme, player, *side);
  if (const auto& now = player.side(*side).selected;
      now && now != before && scene::view_named(view).traits.selects_cells &&
      frame.session.focus.screen == ScreenKind::explore) {
    frame.later([](Session& session) { session.focus.show_view("cell"); });
  }
}

}  // namespace smemlab::gui

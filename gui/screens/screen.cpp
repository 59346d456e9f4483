#include "gui/screens/screen.h"

#include <algorithm>
#include <cmath>

#include "gui/panels/panels.h"
#include "gui/screens/home.h"
#include "gui/screens/lesson_screen.h"
#include "gui/screens/program_screen.h"
#include "gui/screens/workbench.h"

namespace smemlab::gui {
namespace {

/// The scale at which the window holds as much as 1280x720 does at scale 1.
float fitting_scale(Size size) {
  return std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 720);
}

/// A large window gets larger type as well as more room, and a small one is never overfilled.
float workbench_scale(Size size, float screen_scale) {
  const float fit = fitting_scale(size);
  return std::min(std::max(screen_scale, fit / 1.25F), fit);
}

std::vector<std::optional<model::Inquiry>> inquiries_of(const replay::Player& player) {
  std::vector<std::optional<model::Inquiry>> all;
  all.reserve(player.size());
  for (std::size_t side = 0; side < player.size(); ++side) all.push_back(player.side(side).inquiry);
  return all;
}

}  // namespace

void Screen::prepare(Size size, float screen_scale) {
  float scale = screen_scale;
  if (role_ == Role::main) {
    const bool fills = session_.presenting() || session_.focus.screen != ScreenKind::explore;
    scale = fills ? fitting_scale(size) : workbench_scale(size, screen_scale);
  }
  // In steps, so that dragging the window's edge doesn't render the fonts anew for each pixel.
  scale = std::max(std::floor((scale * preferences_.zoom * 20) + 0.01F) / 20, 0.25F);
  const ThemeKind kind = theme_kind(preferences_.theme).value_or(ThemeKind::light);
  if (kind != theme_.kind() || scale != theme_.scale()) theme_.apply(kind, scale);
}

bool Screen::draw() {
  Frame frame{theme_, session_, preferences_, views_, requests_};
  const Preferences before = preferences_;
  const ScreenKind screen_before = session_.focus.screen;
  const replay::Player& player = session_.comparison.playback.player;
  const auto inquiries = inquiries_of(player);
  if (!session_.target().names.empty() && session_.file_runs().empty())
    preferences_.remember(RecentProgram::of(session_.target()));
  cover_screen([&](Box area) {
    session_.notices.attempt([&] { handle_shortcuts(frame); });
    if (role_ == Role::main) return draw_main(frame, area);
    pane(theme_, "notes", area.inset(theme_.px(5)), [&] { draw_speaker_notes(frame); }, {14, 10});
  });
  for (const auto& action : frame.actions) session_.notices.attempt([&] { action(session_); });
  return !frame.actions.empty() || preferences_ != before ||
         session_.focus.screen != screen_before || player.wanted || player.wanted_sources ||
         inquiries != inquiries_of(player);
}

void Screen::draw_main(Frame& frame, Box area) {
  for (std::size_t column = 0; column < session_.comparison.columns().size(); ++column) {
    sources_[column].choose_file(frame, column);
  }
  const ScreenKind screen = session_.focus.screen;
  session_.comparison.playback.player.motion = preferences_.motion;
  views_.set_plain(screen != ScreenKind::explore);
  if (screen == ScreenKind::home) {
    draw_home(frame, area);
  } else if (screen == ScreenKind::lesson && !session_.comparison.columns().empty()) {
    draw_lesson_screen(frame, area, sources_, diff_);
  } else if (screen == ScreenKind::program && !session_.comparison.columns().empty()) {
    draw_program_screen(frame, area, diff_);
  } else {
    draw_workbench(frame, area, sources_);
  }
  open_dialog_.draw(frame);
  draw_shortcut_sheet(frame);
}

}  // namespace smemlab::gui

#include "gui/entry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gui/application.h"
#include "gui/platform/offscreen.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::gui {
namespace {

Session::Setup setup_for(const Opening& opening, const std::filesystem::path& data) {
  return {opening.runs, opening.settings, opening.packs, opening.recording, data};
}

void go_to_step(Session& session, std::size_t step, bool reveal) {
  if (!session.visit) throw Error("--step needs a lesson: a program or a trace has no steps");
  std::ignore = session.visit->lesson().step(step);
  session.set_presenting(true);
  session.visit->go_to(step - 1);
  if (reveal) session.visit->reveal();
}

/// A picture of a failure would pass for a result, unless showing it is the stage's purpose.
void insist_on_runs(const Session& session, const Opening& opening) {
  for (const Notices::Notice& notice : session.notices.all()) {
    if (notice.is_error && session.comparison.columns().empty()) throw Error(notice.text);
  }
  for (const Column& column : session.comparison.columns()) {
    if (column.failure &&
        (column.plan.expected_error().empty() || column.failure->diagnostics.empty())) {
      throw Error(column.failure->message);
    }
    if (!column.trace || column.trace->provenance.recorded) continue;

    // A step about one schedule is the simulator's, whatever engine was asked for.
    if (opening.recording && !(session.visit && session.visit->slide().scene.needs_simulator)) {
      throw Error("there is no recording of " + column.plan.name + " with these settings");
    }
  }
}

}  // namespace

void run_window(const Opening& opening) {
  Application application(setup_for(opening, data_folder()), opening.target,
                          config_folder() / "window.json");
  while (application.turn()) {
  }
}

Image draw_picture(const Opening& opening, const Picture& picture, const Job& job) {
  if (!picture.view.empty()) std::ignore = scene::view_named(picture.view);
  std::ignore = scene::theme_named(picture.theme);
  const TemporaryFolder data;
  Session::Setup setup = setup_for(opening, data.path());
  setup.for_one_picture = true;
  Session session(std::move(setup));
  session.open(opening.target);
  if (picture.step) {
    go_to_step(session, *picture.step, picture.reveal);
  } else if (session.visit) {
    session.visit->go_to(presentation::rule_slide(session.visit->lesson()));
  }
  session.settle(job);
  insist_on_runs(session, opening);
  if (!picture.view.empty()) {
    session.focus.show_view(picture.view);
    if (!session.visit && scene::view_named(picture.view).traits.picture_tab == 0)
      session.focus.screen = ScreenKind::explore;
    session.settle(job);
  }
  session.notices.clear();

  // After the runs, since its driver may use the same GPU.
  Offscreen offscreen(picture.size);
  Preferences preferences{.theme = picture.theme};
  Requests requests;
  Screen screen(Screen::Role::main, session, preferences, requests);
  screen.prepare(picture.size, 1);
  return offscreen.capture([&] { screen.draw(); });
}

std::string offscreen_renderer() { return Offscreen({1, 1}).renderer(); }

}  // namespace smemlab::gui

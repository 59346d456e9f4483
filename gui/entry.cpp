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
  return {opening.settings, Machine::examine(opening.settings), opening.packs, opening.recording,
          data};
}

void insist_on_one_of(std::string_view what, std::string_view name,
                      std::span<const std::string_view> names) {
  if (std::ranges::count(names, name) > 0) return;
  throw Error(
      fmt::format("there is no {} named {}; choose {}", what, name, fmt::join(names, ", ")));
}

void go_to_step(Session& session, std::size_t step, bool reveal) {
  if (!session.visit) throw Error("--step needs a lesson: a program or a trace has no steps");
  const std::size_t steps = session.visit->summary_page();
  if (step < 1 || step > steps) {
    throw Error(
        fmt::format("{} has steps 1 to {}, not {}", session.visit->lesson().id, steps, step));
  }
  session.set_presenting(true);
  session.visit->go_to(step - 1);
  if (reveal) session.visit->reveal();
}

/// A picture of a failure would pass for a result, unless showing it is the stage's purpose.
void insist_on_runs(const Session& session, const Opening& opening) {
  for (const Notices::Notice& notice : session.notices.all()) {
    if (notice.is_error && session.bench.columns().empty()) throw Error(notice.text);
  }
  for (const Column& column : session.bench.columns()) {
    if (column.failure && column.plan.expected_error.empty()) throw Error(column.failure->message);
    if (!column.trace || column.trace->provenance.recorded) continue;
    for (const trace::Problem& problem : column.trace->problems) {
      if (problem.kind == trace::Problem::Kind::not_done) throw Error(problem.message);
    }
    // A step about one schedule is the simulator's, whatever engine was asked for.
    if (opening.recording && !(session.visit && session.visit->scene().needs_simulator)) {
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
  insist_on_one_of("view", picture.view.empty() ? "memory" : picture.view, replay::view_names);
  insist_on_one_of("theme", picture.theme, theme_names);
  Offscreen offscreen(picture.size);
  const TemporaryFolder data;
  Session::Setup setup = setup_for(opening, data.path());
  setup.for_one_picture = true;
  Session session(std::move(setup));
  session.open(opening.target);
  if (picture.step) {
    go_to_step(session, *picture.step, picture.reveal);
  } else if (session.visit) {
    session.visit->go_to(session.visit->summary_page());
  }
  session.settle(job);
  insist_on_runs(session, opening);
  if (!picture.view.empty()) session.focus.show_view(picture.view);
  session.notices.clear();

  Preferences preferences{.theme = picture.theme};
  Requests requests;
  Screen screen(Screen::Role::main, session, preferences, requests);
  screen.prepare(picture.size, 1);
  return offscreen.capture([&] { screen.draw(); });
}

std::string offscreen_renderer() { return Offscreen({1, 1}).renderer(); }

}  // namespace smemlab::gui

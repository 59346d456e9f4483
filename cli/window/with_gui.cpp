// The part of `smemlab-window` that `smemlab` lacks.

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/window.h"
#include "course/catalogue.h"
#include "gui/entry.h"
#include "support/error.h"
#include "support/platform.h"

namespace smemlab::cli {
namespace {

gui::Opening opening_of(const Options& options) {
  gui::Target target{.names = options.targets,
                     .playlist = options.playlist,
                     .sources = options.program_request().sources,
                     .arguments = options.program_arguments,
                     .input_file = platform::redirected_input(),
                     .optimised = options.optimised,
                     .expectations = options.expectations,
                     .beside = options.beside,
                     .assignments = options.assignments};
  if (options.schedule_given) target.schedule = options.settings.schedule;
  if (options.seed_given) target.seed = options.settings.seed;
  if (target.names.empty() && target.playlist.empty() && !options.packs.empty())
    target.names = {options.packs.back().string()};
  return {live_runs(), target, options.settings, options.packs, options.recording};
}

/// A mistyped command would otherwise be answered with whatever keeps a window from opening.
void insist_on_known_name(const Options& options) {
  if (options.targets.empty()) return;
  const std::filesystem::path name = options.targets.front();
  if (name.has_extension() || name.has_parent_path() || std::filesystem::is_directory(name)) return;
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  if (catalogue.find(name.string()) != nullptr ||
      std::ranges::count(catalogue.mistakes, name.string(), &course::Mistake::lesson) > 0) {
    return;
  }
  throw Error(fmt::format(
      "`{}` is no command and no lesson; see `smemlab --help` and `smemlab list`", name.string()));
}

}  // namespace

void use_window_program(const Options& /*options*/) {}

std::string describe_opengl() { return gui::offscreen_renderer(); }

int open_window(const Options& options) {
  insist_on_known_name(options);
  gui::run_window(opening_of(options));
  return status_success;
}

std::string window_png(const Options& options, const Job& job) {
  const auto [width, height] = options.picture_size();
  gui::Picture picture{.size = {width, height},
                       .step = options.step,
                       .reveal = options.reveal,
                       .view = options.view};
  if (!options.theme.empty()) picture.theme = options.theme;
  return png_bytes(draw_picture(opening_of(options), picture, job));
}

}  // namespace smemlab::cli

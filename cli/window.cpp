#include "cli/window.h"

#include "cli/commands.h"
#include "support/error.h"

#ifdef SMEMLAB_GUI

#include <fmt/format.h>

#include <algorithm>

#include "gui/entry.h"
#include "support/platform.h"
#include "support/text.h"
#include "workbook/catalogue.h"

namespace smemlab::cli {
namespace {

gui::Opening opening_of(const Options& options) {
  gui::Target target{.names = options.targets,
                     .defines = options.defines,
                     .include_folders = options.include_folders,
                     .arguments = options.program_arguments,
                     .input_file = platform::redirected_input(),
                     .optimised = options.optimised,
                     .assignments = options.assignments};
  if (options.schedule_given) target.schedule = options.settings.schedule;
  if (options.seed_given) target.seed = options.settings.seed;
  if (target.names.empty() && !options.packs.empty())
    target.names = {options.packs.back().string()};
  return {target, options.settings, options.packs, options.recording};
}

gui::Size parse_size(std::string_view text) {
  constexpr gui::Size least{320, 180};
  constexpr int most = 8192;
  const auto number = [](std::string_view digits) {
    const int value = parse_integer<int>(digits).value_or(0);
    return value <= most ? value : 0;
  };
  const std::size_t cross = text.find('x');
  const gui::Size size{number(text.substr(0, cross)), number(text.substr(cross + 1))};
  if (cross == std::string_view::npos || size.width < least.width || size.height < least.height) {
    throw Error(fmt::format("--size is WIDTHxHEIGHT, from {}x{} to {}x{}, not {}", least.width,
                            least.height, most, most, text));
  }
  return size;
}

/// A mistyped command would otherwise be answered with whatever keeps a window from opening.
void insist_on_known_name(const Options& options) {
  if (options.targets.empty()) return;
  const std::filesystem::path name = options.targets.front();
  if (name.has_extension() || name.has_parent_path() || std::filesystem::is_directory(name)) return;
  const workbook::Catalogue catalogue = workbook::load_catalogue(options.packs);
  if (catalogue.find(name.string()) != nullptr ||
      std::ranges::count(catalogue.mistakes, name.string(), &workbook::Mistake::lesson) > 0) {
    return;
  }
  throw Error(fmt::format(
      "`{}` is no command and no lesson; see `smemlab --help` and `smemlab list`", name.string()));
}

}  // namespace

int open_window(const Options& options) {
  insist_on_known_name(options);
  gui::run_window(opening_of(options));
  return status_success;
}

void export_picture(const Options& options, const Job& job) {
  gui::Picture picture{.step = options.step, .reveal = options.reveal, .view = options.view};
  if (!options.size.empty()) picture.size = parse_size(options.size);
  if (!options.theme.empty()) picture.theme = options.theme;
  write_png(options.output, draw_picture(opening_of(options), picture, job));
}

}  // namespace smemlab::cli

#else

namespace smemlab::cli {

int open_window(const Options& /*options*/) {
  throw Error(
      "this build has no window (SMEMLAB_GUI is off). Save a run with `check --trace` or "
      "`compare --trace`, and open it elsewhere; `smemlab --help` lists the commands");
}

void export_picture(const Options& /*options*/, const Job& /*job*/) {
  throw Error("this build can't draw a PNG (SMEMLAB_GUI is off), but it can export to .html");
}

}  // namespace smemlab::cli

#endif

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/terminal.h"
#include "cli/versions.h"
#include "cli/window.h"
#include "course/catalogue.h"
#include "model/stream.h"
#include "pages/site.h"
#include "presentation/heading.h"
#include "presentation/report.h"
#include "presentation/staging.h"
#include "presentation/versions.h"
#include "replay/first_difference.h"
#include "scene/painters/svg.h"
#include "scene/views.h"
#include "support/output_file.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

namespace fs = std::filesystem;

bool is_png(std::string_view start) { return start.starts_with("\x89PNG\r\n"); }

bool is_svg(std::string_view start) {
  const std::string text(trim(normalise_text(start)));
  return text.starts_with("<svg") ||
         (text.starts_with("<?xml") && text.find("<svg") != std::string::npos);
}

/// The runs of a trace file, or those of the program's versions.
std::vector<model::Trace> traces_of(const Options& options, const Job& job) {
  if (options.step) throw Error("--step needs a lesson: a program or a trace has no steps");
  if (!options.assignments.empty()) throw Error("--set is for a lesson; a program takes -D and --");
  if (model::is_trace_file(options.targets.front())) return model::load(options.targets.front());
  std::vector<model::Trace> traces;
  for (runs::Result& result : run_for_viewing(options, job))
    traces.push_back(std::move(result).trace());
  return traces;
}

void refuse_picture_options(const Options& options) {
  if (options.step || !options.view.empty() || !options.size.empty() || !options.theme.empty() ||
      !options.assignments.empty()) {
    throw Error(
        "--step, --view, --size, --theme and --set are for a picture: a page has every step");
  }
}

std::string page(const Options& options, const Job& job) {
  refuse_picture_options(options);
  const fs::path first = options.targets.front();
  if (!options.names_lesson())
    return web::trace_page(first.filename().string(), traces_of(options, job));
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  return web::lesson_page(lesson_runs(options), catalogue.at(first.string()), options.settings,
                          {.solutions = options.solutions}, job);
}

/// Replaces no file until all are made.
void export_course(const Options& options) {
  refuse_picture_options(options);
  course::Catalogue catalogue = course::load_catalogue(options.packs);
  if (!catalogue.mistakes.empty())
    throw Error("a lesson of the pack can't be read: `smemlab verify DIR` says why");
  for (const std::string& id : options.targets) std::ignore = catalogue.at(id);
  std::erase_if(catalogue.lessons, [&](const course::Lesson& lesson) {
    return !options.targets.empty() && std::ranges::count(options.targets, lesson.id) == 0;
  });
  const OutputFile index(options.output / "index.html", web::page_file);
  const auto [contents, notes] = web::make_site(lesson_runs(options), catalogue, options.settings,
                                                options.solutions, TerminalJob().job());
  std::vector<OutputFile> files;
  files.reserve(contents.size());
  for (const auto& [path, bytes] : contents)
    files.emplace_back(options.output / path,
                       path.ends_with(".html") ? web::page_file : web::site_part);
  const std::vector<web::LeftOver> old = web::left_over(options.output, contents);
  for (auto file = files.begin(); const auto& [path, bytes] : contents)
    write_output(*file++, bytes);
  for (const auto& [file, is_as_exported] : old) {
    if (is_as_exported) fs::remove(file);
    fmt::print(stderr, "{} is no part of this site{}.\n", printable(file.string()),
               is_as_exported ? ", and was removed" : ": remove it before you upload the folder");
  }
  for (const std::string& note : notes) fmt::print(stderr, "{}\n", printable(note));
  fmt::print(stderr, "Open {} in a browser. To run anything there, put the folder on a web host.\n",
             printable(index.path().string()));
}

/// Puts the player at the step, or else at the lesson's rule. Gives the view that it asks for.
std::string show_lesson(const Options& options, replay::Player& player, const Job& job) {
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  const course::Lesson& lesson = catalogue.at(options.targets.front());
  if (options.step) std::ignore = lesson.step(*options.step);
  presentation::Overrides overrides{parse_assignments(lesson, options.assignments)};
  if (options.schedule_given) overrides.schedule = options.settings.schedule;
  if (options.seed_given) overrides.seed = options.settings.seed;
  presentation::Slide slide =
      slide_of(lesson, options.step ? *options.step - 1 : presentation::rule_slide(lesson),
               overrides, options.reveal);
  if (!options.view.empty()) slide.scene.view = options.view;
  presentation::Staging staging(lesson_runs(options), options.settings, job);
  show(player, slide, staging.runs_of(slide));
  if (player.size() == 0)
    throw Error("this step shows only a compiler's error: export it as a .png");
  return slide.scene.view;
}

/// Says which run, launch and block each side is of.
std::string caption_of(const replay::Player& player, std::string_view view) {
  std::vector<std::string> parts;
  for (std::size_t side = 0; side < player.shown(); ++side) {
    const std::string name = scene::side_name(player, side);
    parts.push_back((name.empty() ? "" : name + ": ") +
                    presentation::origin_of(player.side(side), view));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string view_svg(const Options& options, const Job& job) {
  const auto [width, height] = options.picture_size();
  const scene::ThemeKind theme =
      scene::theme_named(options.theme.empty() ? "light" : options.theme);
  std::string view = scene::view_named(options.view.empty() ? "memory" : options.view).name;
  replay::Player player;
  if (options.names_lesson()) {
    view = show_lesson(options, player, job);
  } else {
    std::vector<std::shared_ptr<const model::Trace>> traces;
    for (model::Trace& trace : traces_of(options, job)) {
      traces.push_back(std::make_shared<model::Trace>(std::move(trace)));
    }
    player.show(traces);
    if (presentation::are_versions(traces)) replay::seek_first_difference(player);
    if (options.view.empty() && traces[0]->has(model::FindingKind::wrong_output))
      view = presentation::opening_view(player.side(0));
  }
  return scene::svg_file(*scene::view_named(view).make(), player, theme,
                         {static_cast<float>(width), static_cast<float>(height)},
                         caption_of(player, view));
}

}  // namespace

int export_file(const Options& options) {
  struct Format {
    FileKind kind;
    std::string (*make)(const Options&, const Job&);
  };
  const std::array formats{Format{{"a PNG picture", ".png", is_png}, window_png},
                           Format{{"an SVG picture", ".svg", is_svg}, view_svg},
                           Format{web::page_file, page}};
  if (options.reveal && !options.step) throw Error("--reveal needs --step");
  if (options.all) {
    export_course(options);
    return status_success;
  }
  if (options.targets.empty()) throw Error("say what to export: a lesson, a file, or --all");
  for (const auto& [kind, make] : formats) {
    if (options.output.extension() != kind.extension) continue;
    const OutputFile output(options.output, kind, options.inputs());
    const std::string bytes = make(options, TerminalJob().job());
    write_output(output, bytes);
    return status_success;
  }
  throw Error("the name after -o must end in .png, .svg or .html: " + options.output.string());
}

}  // namespace smemlab::cli

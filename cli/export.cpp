#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "support/files.h"
#include "trace/stream.h"
#include "workbook/catalogue.h"
#include "workbook/handout.h"
#include "workbook/recording.h"

namespace smemlab::cli {
namespace {

std::string handout(const Options& options, const Job& job) {
  if (options.step || !options.view.empty() || !options.size.empty() || !options.theme.empty() ||
      !options.assignments.empty()) {
    throw Error(
        "--step, --view, --size, --theme and --set are for a .png: a handout has every step");
  }
  const std::filesystem::path first = options.targets.front();
  if (trace::is_trace_file(first)) {
    return workbook::trace_handout(first.filename().string(), trace::load(first));
  }
  if (first.has_extension() || first.has_parent_path()) {
    const trace::Trace trace = runner::run(options.program_request(), job);
    return workbook::trace_handout(first.filename().string(), {&trace, 1});
  }
  const workbook::Catalogue catalogue = workbook::load_catalogue(options.packs);
  const workbook::Lesson& lesson = catalogue.at(first.string());
  const bool recorded =
      options.recording || (workbook::falls_back_on_recordings(options.settings) &&
                            std::filesystem::exists(recording_file(lesson)));
  return lesson_handout(lesson, options.settings, recorded, job);
}

}  // namespace

int export_file(const Options& options) {
  const std::filesystem::path kind = options.output.extension();
  if (options.reveal && !options.step) throw Error("--reveal needs --step");
  const TerminalJob terminal;
  if (kind == ".png") {
    export_picture(options, terminal.job());
  } else if (kind == ".html") {
    write_file(options.output, handout(options, terminal.job()));
  } else {
    throw Error("the name after -o must end in .png or .html: " + options.output.string());
  }
  return status_success;
}

}  // namespace smemlab::cli

// `smemlab` links no graphics library, which keeps its start short and lets it be installed alone.
// For a window or a PNG it becomes `smemlab-window`.

#include "cli/commands.h"
#include "cli/window.h"
#include "support/error.h"
#include "support/folders.h"
#include "support/platform.h"

namespace smemlab::cli {

void use_window_program(const Options& options) {
  const std::filesystem::path program = install_prefix() / "bin" / "smemlab-window";
  if (std::filesystem::exists(program)) platform::become(program, options.words);
}

std::string describe_opengl() {
  throw Error("this smemlab came without its window: the archive and the conda package have it");
}

int open_window(const Options& options) {
  use_window_program(options);
  throw Error(
      "this smemlab came without its window. Write a page with `export -o FILE.html`, or save a "
      "run with `check --trace` and open it "
      "elsewhere; `smemlab --help` lists the commands");
}

std::string window_png(const Options& options, const Job& /*job*/) {
  use_window_program(options);
  throw Error(
      "this smemlab came without its window, so it can't draw a PNG. It can export to .svg and "
      ".html");
}

}  // namespace smemlab::cli

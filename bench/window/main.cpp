// The window's benchmarks (docs/benchmarks.md). Prints lines of three fields, separated by tabs:
// what was measured, smemlab's figure and the other one.
#include <fmt/format.h>

#include <exception>
#include <filesystem>

#include "bench/window/edit.h"
#include "bench/window/frames.h"
#include "bench/window/seek.h"

int main(int argc, char** argv) {
  using namespace smemlab::bench;
  const std::string_view part = argc == 2 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && part != "edits" && part != "views")) {
    fmt::print(stderr,
               "usage: smemlab-bench [edits | views]\n"
               "  edits  only the edit of a kernel\n"
               "  views  only seeks and frames, with a row for every view and colouring\n");
    return 2;
  }
  try {
    if (part != "views") measure_edits();
    if (part == "edits") return 0;
    for (const std::string workload : {"matmul", "histogram"}) {
      UnseenWindow window;
      window.open_long_program(std::filesystem::path(SMEMLAB_WORKLOADS) /
                               ("long_" + workload + ".cu"));
      measure_seeks(window.player(), workload);
      measure_frames(window, workload, part == "views");
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "smemlab-bench: {}\n", error.what());
    return 2;
  }
}

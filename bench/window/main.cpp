// The window's benchmarks (docs/contributing/benchmarks.md). Prints lines of three fields,
// separated by tabs: what was measured, smemlab's figure and the other one.
#include <fmt/format.h>

#include <exception>
#include <filesystem>
#include <vector>

#include "bench/window/buffers.h"
#include "bench/window/edit.h"
#include "bench/window/frames.h"
#include "bench/window/seek.h"

int main(int argc, char** argv) {
  using namespace smemlab::bench;
  const std::string_view part = argc > 1 ? argv[1] : "";
  if (argc > 1 && part != "views" && ((part != "edits" && part != "buffers") || argc > 2)) {
    fmt::print(
        stderr,
        "usage: smemlab-bench [edits | buffers | views [FILE.cu...]]\n"
        "  edits    only the edit of a kernel\n"
        "  buffers  only the view of large buffers\n"
        "  views    only seeks and frames, with a row for every view and colouring; of other\n"
        "           programs if they are given, whose first block has 10 million accesses\n");
    return 2;
  }
  const std::filesystem::path folder = SMEMLAB_WORKLOADS;
  std::vector<std::filesystem::path> workloads{folder / "long_matmul.cu",
                                               folder / "long_histogram.cu"};
  if (argc > 2) workloads.assign(argv + 2, argv + argc);
  try {
    if (part.empty() || part == "edits") measure_edits();
    if (part.empty() || part == "buffers") measure_buffers(folder.parent_path() / "stencil.cu");
    if (part == "edits" || part == "buffers") return 0;
    for (const std::filesystem::path& workload : workloads) {
      UnseenWindow window;
      window.open_long_program(workload);
      measure_seeks(window.player(), workload.stem().string());
      measure_frames(window, workload.stem().string(), part == "views");
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "smemlab-bench: {}\n", error.what());
    return 2;
  }
}

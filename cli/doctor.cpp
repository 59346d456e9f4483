#include <fmt/format.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "cli/window.h"
#include "support/error.h"

namespace smemlab::cli {
namespace {

/// Something that smemlab can use.
struct Part {
  std::string name;
  std::string without;                 ///< what still works when it is missing
  std::function<std::string()> probe;  ///< describes it, or throws an `Error` with the remedy
};

}  // namespace

int doctor(const Options& options) {
  use_window_program(options);
  const std::vector<Part> parts{
      {"toolkit", "Traces open, and lessons play from their recordings.", describe_toolkit},
      {"nvrtc", "Edited kernels are built by nvcc, more slowly, and answers can't be judged.",
       describe_nvrtc},
      {"sandbox", "`grade` and `serve` still refuse an answer that includes other files.",
       describe_confinement},
      {"driver", "Programs run on the simulator.", describe_driver},
      {"gpu", "Programs run on the simulator.", describe_gpus},
      {"opengl", "The terminal commands and HTML export work.", describe_opengl}};
  Json report;
  for (const Part& part : parts) {
    bool found = true;
    std::string detail;
    try {
      detail = part.probe();
    } catch (const Error& error) {
      found = false;
      detail = error.what();
    }
    report[part.name] = {{"found", found}, {"detail", detail}};
    if (options.json) continue;
    fmt::print("{:<8} {} {}\n", part.name,
               found ? styled("found  ", Style::green) : styled("missing", Style::yellow), detail);
    if (!found) fmt::print("{:17}{}\n", "", part.without);
  }
  const runs::Machine machine = live_runs().machine(0);
  const char* engine = machine.has_gpu() ? "gpu" : "sim";
  report["engine"] = engine;
  if (machine.has_unusable_gpu) report["gpu_unused"] = machine.no_gpu;
  if (options.json) {
    print_json(report);
  } else {
    fmt::print("\n--engine auto chooses {}.\n", engine);
    if (machine.has_unusable_gpu) fmt::print("The GPU is not used: {}.\n", machine.no_gpu);
  }
  return status_success;
}

}  // namespace smemlab::cli

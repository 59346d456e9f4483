#include "cli/engines.h"

#include <fmt/format.h>

#include "process/confinement.h"
#include "runs/recorded_runs.h"
#include "support/error.h"

#ifdef SMEMLAB_ENGINES
#include "gpu/gpu.h"
#include "runner/local_runs.h"
#include "toolchain/toolkit.h"
#endif

namespace smemlab::cli {

const runs::Runs& lesson_runs(const Options& options) {
  static const runs::RecordedRuns only_recorded;
  static const runs::RecordedRuns recorded_or_live(&live_runs());
  if (options.recording) return only_recorded;
  if (options.settings.engine == model::Engine::automatic) {
    return live_runs().machine(options.settings.device).compiles() ? live_runs() : recorded_or_live;
  }
#ifndef SMEMLAB_ENGINES
  throw Error(live_runs().machine(0).no_toolkit);
#endif
  return live_runs();
}

#ifdef SMEMLAB_ENGINES

const runs::Runs& live_runs() {
  static const runner::LocalRuns local;
  return local;
}

const runs::Runs& installing_runs() {
  static const runner::LocalRuns local(runner::LocalRuns::Keep::in_installation);
  return local;
}

std::string describe_toolkit() {
  const toolchain::Toolkit toolkit = toolchain::find_toolkit();
  return fmt::format("CUDA {} at {}, with {}", toolchain::version_name(toolkit.version),
                     toolkit.nvcc.string(), toolkit.host_compiler.string());
}

std::string describe_nvrtc() {
  const auto library = toolchain::find_toolkit().nvrtc;
  if (library.empty()) throw Error("the toolkit has no libnvrtc: install its NVRTC package");
  return library.string();
}

std::string describe_driver() {
  return "supports CUDA " + toolchain::version_name(gpu::query_driver().version);
}

std::string describe_gpus() {
  std::string text;
  int index = 0;
  for (const gpu::GpuInfo& each : gpu::query_driver().gpus) {
    text += fmt::format("{}{}: {} (sm_{})", index == 0 ? "" : "; ", index, each.name,
                        each.compute_capability);
    ++index;
  }
  return text;
}

#else

const runs::Runs& live_runs() {
  static const runs::RecordedRuns recorded;
  return recorded;
}

const runs::Runs& installing_runs() { return live_runs(); }

std::string describe_toolkit() { throw Error(live_runs().machine(0).no_toolkit); }
std::string describe_nvrtc() { return describe_toolkit(); }
std::string describe_driver() { return describe_toolkit(); }
std::string describe_gpus() { return describe_toolkit(); }

#endif

std::string describe_confinement() {
  if (!process::can_limit_files())
    throw Error(std::string("answers are not kept from your files") +
                (process::can_forbid_sockets() ? "" : " or from the network") +
                ": that needs Linux 5.13 or later with Landlock turned on");
  if (!process::can_forbid_sockets())
    throw Error("answers are not kept from the network: that needs a Linux with seccomp");
  return "Landlock and seccomp keep answers from your files and from the network";
}

}  // namespace smemlab::cli

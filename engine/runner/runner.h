#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "device/device.h"
#include "sim/schedule.h"
#include "support/job.h"
#include "toolchain/source.h"
#include "trace/trace.h"

/// Builds a program and runs it as a child process. Everything here may be called from any thread.
namespace smemlab::runner {

enum class Engine : std::uint8_t {
  automatic,  ///< the GPU where one works, else the simulator
  gpu,
  sim,
  probes_on_sim,  ///< the GPU engine's probes, run by the simulator: tests them without a GPU
};

/// The options that every command shares.
struct Settings {
  Engine engine = Engine::automatic;
  int device = 0;
  sim::Schedule schedule = sim::Schedule::lockstep;
  std::uint64_t seed = 1;
  std::chrono::duration<double> timeout{60};  ///< of the run, not counting the build
  unsigned jobs = 0;                          ///< 0 for all cores
};

enum class Mode : std::uint8_t {
  traced,            ///< the debug build, checked
  traced_optimised,  ///< the optimised PTX, checked: shows which accesses the compiler removed
  plain,             ///< the optimised build on a GPU, without probes: gives only the outcome
  timed,             ///< the same, with each launch repeated: gives only `Trace::timings`
};

struct Request {
  toolchain::Sources sources;
  /// Device code that replaces the program's own, so that the host program is not built again.
  /// It is compiled alone: nothing in it runs on the host.
  std::optional<toolchain::Sources> device_code;
  /// Where `device_code` doesn't match the host program's kernels, or needs more than NVRTC has:
  /// build with `nvcc`, pre-including it, rather than fail.
  bool may_rebuild_host = true;
  std::vector<std::string> arguments;
  bool inherit_input = false;        ///< the program reads the caller's standard input
  std::filesystem::path input_file;  ///< or else this file; with neither, its input is empty
  Settings settings;
  Mode mode = Mode::traced;
  device::Recording recording;  ///< blocks and readbacks are kept only if `detailed`
};

/// Throws `toolchain::CompileError`, `Cancelled`, or an `Error` if the program can't be started.
/// Whatever goes wrong after that is one of the trace's problems, beside what was found until then.
trace::Trace run(const Request& request, const Job& job = {});

/// Only builds, so that `run` later waits for no compiler.
void prepare(const Request& request, const Job& job = {});

/// The same, and adds what it built to `share_folder() / "prebuilt"`. Every user of the
/// installation finds it there, even one without a toolkit.
void prebuild(const Request& request, const Job& job = {});

/// What `Engine::automatic` stands for; any other engine is itself. Creates no CUDA context.
Engine resolve(const Settings& settings);

/// A schedule under which a racy program's result goes wrong.
struct FailingSchedule {
  sim::Schedule schedule = sim::Schedule::lockstep;
  std::uint64_t seed = 1;
  std::string symptom;  ///< "exits with status 1", "copies back 12 different values"
};

struct ScheduleSearch {
  std::optional<FailingSchedule> found;
  unsigned tried = 0;
  bool lacked_input = false;  ///< the input is a pipe, which can be read only once
};

/// Runs the program on the simulator under one schedule after another.
ScheduleSearch search_schedules(const Request& request, const Job& job = {});

}  // namespace smemlab::runner

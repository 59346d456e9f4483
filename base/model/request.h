#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/detail.h"
#include "model/expectation.h"
#include "model/schedule.h"
#include "model/sources.h"

namespace smemlab::model {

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
  Schedule schedule = Schedule::lockstep;
  std::uint64_t seed = 1;
  std::chrono::duration<double> timeout{60};  ///< of the run, not counting the build
  unsigned jobs = 0;                          ///< 0 for all cores
  /// The simulator ends a run as the time limit would, after about so many instructions of a warp.
  std::uint64_t most_ops = UINT64_MAX;
  /// That estimates are for: a table's id or file. By default the GPU in use if it has a table.
  std::string gpu;
};

enum class Mode : std::uint8_t {
  traced,            ///< the debug build, checked
  traced_optimised,  ///< the optimised PTX, checked: shows which accesses the compiler removed
  plain,             ///< the optimised build on a GPU, without probes: gives only the outcome
  timed,             ///< the same, with each launch repeated: gives only `Trace::timings`
  profiled,  ///< the optimised build, unchecked: gives only `Trace::profiles`, measured on a GPU
};

/// Which of a lesson's stages a request is for. Its trace is labelled with this, names files from
/// the pack's folder, and on a GPU has a `plain_outcome`.
struct LessonStage {
  std::filesystem::path pack;  ///< absolute
  std::string lesson;
  std::string stage;
  std::string fingerprint;  ///< of the sources, macros and arguments; empty once a file is edited
  /// What a recording of format 1 has in its place: that left out the headers of any include that
  /// was not spelled `#include "` at the start of its line.
  std::string format_1_fingerprint;
  std::string expected_error;  ///< part of the compiler's error, if the stage is there to show one
  std::vector<std::string> profile_arguments;  ///< make the job large, for `Mode::profiled`
  bool is_launch_given = false;  ///< a task that is timed: no next step may change its shape
};

/// A run with nothing left open. It holds its own copies, so any thread may use it.
struct Request {
  Sources sources;

  /// Device code that replaces the program's own, so that the host program is not built again.
  /// It is compiled alone: nothing in it runs on the host.
  std::optional<Sources> device_code;

  /// Where `device_code` doesn't match the host program's kernels, or needs more than NVRTC has:
  /// build with `nvcc`, pre-including it, rather than fail.
  bool may_rebuild_host = true;

  std::vector<std::string> arguments;
  bool inherit_input = false;        ///< the program reads the caller's standard input
  std::filesystem::path input_file;  ///< or else this file; with neither, its input is empty
  Settings settings;
  Mode mode = Mode::traced;
  /// For `Mode::profiled`: the simulator runs even launches that no profile depends on. If one is
  /// too long for it, the trace has a note.
  bool needs_outcome = false;
  Detail detail;  ///< blocks, readbacks and the host's events are kept only if `detailed`
  SecondLooks second_looks;
  Expectations expectations;
  std::optional<LessonStage> lesson;
  /// The parameters that a sweep has varied, for `Timing::parameters`.
  std::vector<std::pair<std::string, std::int64_t>> swept;

  /// Lets `text` stand in for one of the files, named as the trace would name it. Any other file
  /// is ignored.
  void edit(const std::filesystem::path& file, const std::string& text);

  /// Requests with one key give the same run, as long as no file on disk changes.
  [[nodiscard]] std::string key() const;
};

}  // namespace smemlab::model

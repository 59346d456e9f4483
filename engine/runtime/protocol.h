#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/expectation.h"
#include "model/gpu_table.h"
#include "sim/simulator.h"
#include "toolchain/build.h"

/// How the runner sets up a checked program, and what the program's runtime reports. Both sides
/// come from one build of smemlab, so nothing here carries a version.
namespace smemlab::runtime {

/// Names the folder that holds the four files below.
inline constexpr const char* folder_variable = "SMEMLAB_RUN";
inline constexpr const char* setup_file = "setup";
inline constexpr const char* trace_pipe = "trace";      ///< chunks of a `model::Writer`
inline constexpr const char* notice_pipe = "notices";   ///< `Notice`s
inline constexpr const char* launch_pipe = "launches";  ///< of a `LaunchWriter`

struct Setup {
  std::vector<toolchain::UnitFiles> units;
  toolchain::SourceMap sources;
  int cuda_version = 0;      ///< that the program was built with
  bool optimised = false;    ///< run the optimised PTX
  int most_registers = 255;  ///< of a thread, by `-maxrregcount`
  std::filesystem::path host_variables;

  bool on_gpu = false;
  int gpu_index = 0;
  toolchain::Toolkit toolkit;  ///< empty if there is none: only a GPU needs it
  std::filesystem::path helpers;
  sim::Options simulator;  ///< its `detail` holds for the probes too

  bool probed = false;
  bool checked = false;
  bool timed = false;
  bool only_profiled = false;
  /// Then, from 1: nothing that is profiled depends on the results of this launch, or of later
  /// ones.
  std::uint32_t first_needless_launch = 0;
  model::SecondLooks second_looks;  ///< which say what launches to save
  model::GpuTable gpu_table{};      ///< if profiles are wanted
  model::Expectations expectations;
  std::uint64_t readback_bytes = 0;  ///< kept of each copy to the host
  double seconds = 0;                ///< that the program may run, once the engine has started

  /// What the variables that the runner had to change were before; empty if they were not set.
  std::map<std::string, std::string> environment;

  /// For the optimised build.
  [[nodiscard]] std::vector<std::string> ptxas_options() const;
  /// A unit alone may lack device code that another has.
  [[nodiscard]] std::vector<std::string> ptxas_options_for_a_unit() const;
};

std::string encode(const Setup& setup);
Setup decode_setup(const std::string& bytes);

/// The device code that the setup names. Both sides get the same ids from it.
ptx::Image link_units(const Setup& setup);

/// Places in the program's own executable, innermost first, as `addr2line` takes them. Zero ends
/// it.
using Frames = std::array<std::uint64_t, 32>;

/// News that is no part of a trace, or whose line the runner must look up. It is written in one
/// piece, so a signal handler may send one.
struct Notice {
  enum class Kind : std::uint8_t {
    cannot_start,  ///< none of the program's code has run
    starting,      ///< the engine, which may wait for a GPU and `ptxas`: that time is free
    started,
    progress,
    extension,  ///< of the time limit, for the time that the checks take
    timing,
    note,
    crashed,
    not_done,
    past_limit,   ///< not done, because the program asks for more than any GPU gives
    interrupted,  ///< where the host stood when time was up
  };
  Kind kind = Kind::note;
  std::array<char, 2048> text{};
  Frames frames{};

  double fraction = 0;  ///< of `progress`
  double seconds = 0;   ///< of `extension`

  // Of `timing`; `text` is the kernel.
  std::uint32_t launch = 0;
  double median_us = 0;
  double low_us = 0;
  double high_us = 0;
  bool busy = false;
};
static_assert(sizeof(Notice) <= PIPE_BUF);

/// Cuts `text` short if it must. Safe in a signal handler.
Notice make_notice(Notice::Kind kind, std::string_view text, const Frames& frames = {});

}  // namespace smemlab::runtime

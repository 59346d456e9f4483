#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/launch.h"

/// Why a launch takes the time that it does (docs/profiling.md).
namespace smemlab::model {

/// Of a GPU. The L1 cache and shared memory are one part, named after what keeps it busier.
enum class Part : std::uint8_t {
  device_memory,
  l2_cache,
  l1_cache,
  shared_memory,
  atomics,
  instructions,
  float_unit,
  integer_unit,
  double_unit,
  special_unit,
  tensor_cores,
  latency,
  launch,
};

struct PartNames {
  std::string_view id;     ///< "device-memory"
  std::string_view title;  ///< "Device memory"
  std::string_view meaning;
};

const PartNames& names_of(Part part);

struct PartTime {
  Part part = Part::launch;
  double us = 0;  ///< that it would need if nothing else took time
};

/// Of a whole launch.
struct Traffic {
  double instructions = 0;  ///< of warps
  double active_lanes = 0;  ///< in an average one
  double flop = 0;
  double loaded_bytes = 0;  ///< from global memory, by all threads
  double load_sectors = 0;  ///< that warps ask the L1 cache for
  double store_sectors = 0;
  double local_sectors = 0;
  double shared_wavefronts = 0;
  double bank_conflicts = 0;
  double l2_bytes = 0;
  double device_bytes = 0;
};

struct NextStep {
  std::string cause;  ///< "uncoalesced"
  std::string text;
  Location location;
  double saving = 0;  ///< the share of the time, by estimate

  [[nodiscard]] bool changes_launch() const {
    return cause == "few-blocks" || cause == "small-blocks" || cause == "short-threads";
  }
  /// "Next (saves about 30%):"
  [[nodiscard]] std::string heading(std::string_view label) const;
};

/// "about 30%"
std::string rough_share(double share);

/// The share of the time that heeding advice of a kind at a line would save, in a grid that fills
/// the GPU.
struct AdviceWorth {
  FindingKind kind = FindingKind::bank_conflict;
  Location location;
  double saving = 0;
};

/// What the compilers made of a source line.
struct LineCode {
  Location location;
  std::vector<std::string> ptx;
  std::vector<std::string> machine;  ///< empty if the toolkit has no `nvdisasm`
};

/// Advice that saves less than this share of the time is folded away.
inline constexpr double least_saving = 0.1;

struct Profile {
  std::uint32_t launch = 0;
  std::string kernel;
  Dim3 grid;
  Dim3 block;
  std::string gpu;  ///< see `GpuTable`
  std::string gpu_name;
  bool gpu_is_measured = false;
  std::string failure;  ///< why there is no estimate; then what follows may be empty

  std::uint32_t registers = 0;
  std::uint64_t spill_bytes = 0;
  std::uint64_t local_bytes = 0;  ///< of a thread, spills included
  std::uint64_t shared_bytes = 0;
  double occupancy = 0;         ///< the share of a multiprocessor's warps that the launch can use
  std::string occupancy_bound;  ///< "registers", "shared memory", "block size", "grid" or "none"

  std::uint32_t blocks_sampled = 0;
  Traffic traffic;
  std::vector<PartTime> parts;
  Part limit = Part::launch;
  double estimate_us = 0;
  std::string reason;           ///< a sentence on the limit
  std::vector<NextStep> steps;  ///< the best first
  std::vector<AdviceWorth> worths;
  std::vector<LineCode> code;

  std::optional<double> measured_us;
  std::string measured_on;
  bool was_busy = false;  ///< something else was using that GPU

  /// Makes its locations those of another build of the same files.
  void move_lines(const Program& from, const Program& to);

  /// Null if none is worth `least_saving`.
  [[nodiscard]] const NextStep* next_step() const;
  [[nodiscard]] double time_of(Part part) const;
  /// The limit, and the parts that are worth a bar beside it.
  [[nodiscard]] std::vector<PartTime> notable_parts() const;

  /// "32 registers, no spills", "100% occupancy", "8 FLOP a byte loaded"
  [[nodiscard]] std::vector<std::string> facts() const;
  /// "NVIDIA T4 (untried: from published figures)"
  [[nodiscard]] std::string gpu_label() const;
};

inline constexpr std::string_view no_next_step =
    "No change that smemlab knows would save a tenth of the time.";

/// The first of each set of launches that have the same kernel, shape and estimate, with the set's
/// size.
std::vector<std::pair<const Profile*, std::size_t>> distinct_profiles(
    std::span<const Profile> profiles);

/// "1.85 ms", for a time that was measured.
std::string duration_text(double microseconds);

/// "1.9 ms", with as many digits as an estimate deserves.
std::string rough_duration(double microseconds);

/// "64 MB"
std::string rough_size(double bytes);

/// Which of two versions is faster over all their launches, and why. Empty unless both have
/// estimates.
std::string faster_version(std::span<const Profile> first, std::string_view first_name,
                           std::span<const Profile> second, std::string_view second_name);

/// The most that any of the launches would save by heeding the advice; nothing if none can tell.
std::optional<double> worth_of(const Finding& advice, std::span<const Profile> profiles);

}  // namespace smemlab::model

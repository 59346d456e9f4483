#include "model/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "support/text.h"

namespace smemlab::model {
namespace {

constexpr std::array part_names = std::to_array<PartNames>({
    {"device-memory", "Device memory",
     "Moving bytes between the GPU's memory chips and its L2 cache."},
    {"l2-cache", "L2 cache", "Serving all stores, and the loads that miss the L1 cache."},
    {"l1-cache", "L1 cache", "Serving warps' accesses. It is one unit with shared memory."},
    {"shared-memory", "Shared memory",
     "Serving warps' accesses. It is one unit with the L1 cache."},
    {"atomics", "Atomics", "Atomics on one place in global memory take turns."},
    {"instructions", "Instructions",
     "A multiprocessor starts four instructions of warps in a cycle."},
    {"float", "Float arithmetic", "Sums and products of floats and halves."},
    {"integer", "Integer arithmetic", "Indices, comparisons and bits."},
    {"double", "Double arithmetic", "Sums and products of doubles."},
    {"special", "Special functions",
     "Reciprocals, roots, sines, powers, and conversions between types."},
    {"tensor-cores", "Tensor cores", "Products of small matrices."},
    {"latency", "Waiting",
     "Each warp waits for its loads, results and barriers. More warps at once share the wait."},
    {"launch", "Starting", "Starting the launch, and each of its blocks."},
});

/// Two significant digits, and no exponent.
std::string rough_number(double number) {
  if (number <= 0) return "0";
  const int digits = static_cast<int>(std::floor(std::log10(number)));
  const double unit = std::pow(10.0, digits - 1);
  return fmt::format("{:.{}f}", std::round(number / unit) * unit, std::clamp(1 - digits, 0, 3));
}

/// All launches of a version as one.
struct Sum {
  explicit Sum(std::span<const Profile> profiles) : is_whole(!profiles.empty()) {
    for (const Profile& profile : profiles) {
      is_whole &= profile.failure.empty();
      estimate += profile.estimate_us;
      is_measured &= profile.measured_us.has_value();
      measured += profile.measured_us.value_or(0);
      limited[profile.limit] += profile.estimate_us;
      is_small &= profile.occupancy_bound == "grid" && profile.estimate_us < small_us;
    }
  }

  bool is_whole;
  static constexpr double small_us = 30;
  bool is_small = true;
  bool is_measured = true;
  double estimate = 0;
  double measured = 0;
  std::map<Part, double> limited;
};

double total_time(std::span<const Profile> profiles, Part part) {
  double sum = 0;
  for (const Profile& profile : profiles) sum += profile.time_of(part);
  return sum;
}

}  // namespace

const PartNames& names_of(Part part) { return part_names.at(static_cast<std::size_t>(part)); }

void Profile::move_lines(const Program& from, const Program& to) {
  const auto move = [&](Location& location) {
    if (!location.known()) return;
    const auto same =
        std::ranges::find(to.files, from.files[location.file].path, &SourceFile::path);
    location.file = same == to.files.end() ? no_id : same - to.files.begin();
  };
  for (NextStep& step : steps) move(step.location);
  for (AdviceWorth& worth : worths) move(worth.location);
  for (LineCode& line : code) move(line.location);
}

const NextStep* Profile::next_step() const {
  return !steps.empty() && steps.front().saving >= least_saving ? steps.data() : nullptr;
}

double Profile::time_of(Part part) const {
  const auto unit = [](Part each) { return each == Part::l1_cache ? Part::shared_memory : each; };
  for (const PartTime& each : parts) {
    if (unit(each.part) == unit(part)) return each.us;
  }
  return 0;
}

std::vector<PartTime> Profile::notable_parts() const {
  constexpr std::size_t most = 7;
  std::vector<PartTime> notable = parts;
  const auto weight = [&](const PartTime& each) {
    return each.part <= Part::shared_memory ? HUGE_VAL : each.us;
  };
  std::erase_if(notable, [&](const PartTime& each) { return weight(each) < time_of(limit) / 20; });
  while (notable.size() > most) notable.erase(std::ranges::min_element(notable, {}, weight));
  return notable;
}

std::vector<std::string> Profile::facts() const {
  std::vector<std::string> all{
      fmt::format("{}, {}", counted(registers, "register"),
                  spill_bytes == 0 ? "no spills" : counted(spill_bytes, "byte") + " of spills")};
  if (local_bytes > spill_bytes) all.push_back(counted(local_bytes, "byte") + " of local memory");
  all.push_back(fmt::format("{}% occupancy{}",
                            occupancy < 0.01 ? "under 1" : fmt::format("{:.0f}", 100 * occupancy),
                            occupancy_bound == "none"         ? ""
                            : occupancy_bound == "grid"       ? ", for lack of blocks"
                            : occupancy_bound == "block size" ? ", bound by the block's size"
                                                              : ", bound by " + occupancy_bound));
  if (traffic.flop > 0 && traffic.loaded_bytes > 0)
    all.push_back(rough_number(traffic.flop / traffic.loaded_bytes) + " FLOP a byte loaded");
  return all;
}

std::string Profile::gpu_label() const {
  return gpu_is_measured ? gpu_name : gpu_name + " (untried: from published figures)";
}

std::vector<std::pair<const Profile*, std::size_t>> distinct_profiles(
    std::span<const Profile> profiles) {
  std::vector<std::pair<const Profile*, std::size_t>> distinct;
  for (const Profile& profile : profiles) {
    const auto same = std::ranges::find_if(distinct, [&](const auto& each) {
      const Profile& first = *each.first;
      return first.kernel == profile.kernel && first.grid == profile.grid &&
             first.block == profile.block && first.limit == profile.limit &&
             std::abs(first.estimate_us - profile.estimate_us) <= first.estimate_us / 50;
    });
    ++(same == distinct.end() ? distinct.emplace_back(&profile, 0) : *same).second;
  }
  return distinct;
}

std::string duration_text(double microseconds) {
  constexpr double rounds_to_thousand = 999.5;
  if (microseconds < rounds_to_thousand) return fmt::format("{:.3g} \u00b5s", microseconds);
  const double milliseconds = microseconds / 1000;
  if (milliseconds < rounds_to_thousand) return fmt::format("{:.3g} ms", milliseconds);
  return fmt::format("{:.3g} s", milliseconds / 1000);
}

std::string rough_share(double share) {
  return share < 0.01 ? "under 1%" : fmt::format("about {:.0f}%", std::min(100 * share, 99.0));
}

std::string NextStep::heading(std::string_view label) const {
  return fmt::format("{} (saves {}):", label, rough_share(saving));
}

std::string rough_duration(double microseconds) {
  constexpr double rounds_to_thousand = 995;
  if (microseconds < 0.01) return "under 0.01 \u00b5s";
  if (microseconds < rounds_to_thousand) return rough_number(microseconds) + " \u00b5s";
  if (microseconds < 1000 * rounds_to_thousand) return rough_number(microseconds / 1000) + " ms";
  return rough_number(microseconds / 1e6) + " s";
}

std::string rough_size(double bytes) {
  if (bytes < 995) return counted(std::llround(bytes), "byte");
  for (const char* unit : {"kB", "MB", "GB"}) {
    bytes /= 1000;
    if (bytes < 995) return fmt::format("{} {}", rough_number(bytes), unit);
  }
  return rough_number(bytes / 1000) + " TB";
}

std::string faster_version(std::span<const Profile> first, std::string_view first_name,
                           std::span<const Profile> second, std::string_view second_name) {
  const std::array sums{Sum(first), Sum(second)};
  if (!sums[0].is_whole || !sums[1].is_whole) return {};
  const bool is_measured = sums[0].is_measured && sums[1].is_measured;
  const auto time = [&](std::size_t side) {
    return is_measured ? sums[side].measured : sums[side].estimate;
  };
  const std::size_t slow = time(0) >= time(1) ? 0 : 1;
  const double ratio = time(slow) / time(1 - slow);
  const std::string_view how = is_measured ? "as measured" : "by estimate";
  const Part limit = std::ranges::max_element(sums[slow].limited, {}, [](const auto& each) {
                       return each.second;
                     })->first;
  const char* caution =
      sums[0].is_small && sums[1].is_small
          ? " This size is too small to fill the GPU, so a real one may tell otherwise."
          : "";
  if (ratio < 1 + least_saving)
    return fmt::format("The two take about the same time, {}.{}", how, caution);
  const std::array names{first_name, second_name};
  const std::array versions{first, second};
  std::string text =
      fmt::format("{} is {} times as fast, {}.", names[1 - slow], rough_number(ratio), how);
  const double before = total_time(versions[slow], limit);
  const double after = total_time(versions[1 - slow], limit);
  if (after > (1 - least_saving) * before) return text + caution;
  const bool is_one_unit = limit == Part::l1_cache || limit == Part::shared_memory;
  return fmt::format("{} The limit of {} ({}) needs {} there, and {} in {}.{}", text, names[slow],
                     is_one_unit ? "L1 cache and shared memory" : names_of(limit).title,
                     rough_duration(before), rough_duration(after), names[1 - slow], caution);
}

std::optional<double> worth_of(const Finding& advice, std::span<const Profile> profiles) {
  std::optional<double> most;
  for (const Profile& profile : profiles) {
    for (const AdviceWorth& worth : profile.worths) {
      if (worth.kind == advice.kind && std::ranges::count(advice.locations, worth.location) != 0)
        most = std::max(most.value_or(0), worth.saving);
    }
  }
  return most;
}

}  // namespace smemlab::model

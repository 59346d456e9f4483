#include "runtime/core/launch_saver.h"

#include <fmt/format.h>

#include <algorithm>

namespace smemlab::runtime {
namespace {

// What is copied.
constexpr std::uint64_t most_saved_bytes = std::uint64_t{64} << 20;
constexpr std::uint64_t most_viewed_bytes = std::uint64_t{512} << 20;
constexpr std::uint64_t allowance_per_access = 8;
constexpr std::uint32_t first_saved_launches = 256;
constexpr std::uint32_t first_saved_of_a_kernel = 8;

// What is sent. Each suspect launch may run again 16 times, with its memory restored each time.
constexpr std::uint32_t most_suspects = 256;
constexpr std::uint64_t most_suspect_work = 20'000'000;  // in accesses
constexpr std::uint64_t restored_bytes_per_access = 32;
constexpr std::uint64_t most_sent_bytes = 2 * most_saved_bytes;

constexpr std::size_t most_latest_launches = 64;

constexpr const char* too_long = "the run is too long; try a smaller input";

std::string too_large() {
  return fmt::format("the launch has more than {} MB of memory; try a smaller input",
                     most_saved_bytes >> 20);
}

std::uint64_t bytes_in(const device::SavedMemory& memory) {
  std::uint64_t bytes = 0;
  for (const device::SavedRegion& region : memory)
    bytes += std::max<std::uint64_t>(region.size, check::page_size);
  return bytes;
}

}  // namespace

LaunchSaver::LaunchSaver(const Setup& setup, Reporter& reporter, device::Device& device,
                         Memory& memory, const Code& code)
    : wanted_(setup.second_looks),
      most_bytes_(wanted_.buffers ? most_viewed_bytes : most_saved_bytes),
      reporter_(reporter),
      device_(device),
      code_(code),
      copies_(memory),
      writer_([&reporter](std::string_view bytes) { reporter.send_launch(bytes); }),
      allowance_(2 * most_bytes_) {}

void LaunchSaver::begin(const Kernel& kernel, const device::LaunchRequest& request,
                        std::uint64_t heap_bytes) {
  report_ = {.saved = {.launch = request.launch, .heap_bytes = heap_bytes}, .turn = turns_++};
  report_.not_saved = request.is_unchecked() ? too_long : save_memory(kernel);
  if (!report_.not_saved.empty()) return;
  report_.saved.arguments = request.arguments;
  report_.saved.leftovers = device_.leftovers();
}

/// Those that the launch is given and the constants, and then as many others as fit, since pointers
/// in memory may lead there. Throws an `Error` if the first don't fit.
std::vector<const check::Region*> LaunchSaver::regions_to_save() const {
  const check::Regions& regions = reporter_.host_checks()->regions();
  std::vector<const check::Region*> chosen;
  std::uint64_t bytes = 0;
  for (const bool is_first_pass : {true, false}) {
    for (const auto& [start, region] : regions.all()) {
      const std::uint64_t size = std::max<std::uint64_t>(region.size, check::page_size);
      if (is_first_pass != (region.is_constant || regions.is_passed(start))) continue;
      if (bytes + size <= (is_first_pass ? most_bytes_ : most_saved_bytes)) {
        bytes += size;
        chosen.push_back(&region);
      } else if (is_first_pass) {
        throw Error(too_large());
      }
    }
  }
  std::ranges::sort(chosen, {}, &check::Region::start);
  return chosen;
}

std::string LaunchSaver::save_memory(const Kernel& kernel) {
  KernelHistory& history = kernels_[kernel.id];
  const bool is_early = ++history.launches <= first_saved_of_a_kernel ||
                        report_.saved.launch.index < first_saved_launches;
  if (!is_early && !wanted_.buffers && !history.is_suspect &&
      !(history.was_racy && has_room_for(0)))
    return too_long;
  if (kernel.traits.has_own_memory && reporter_.host_checks()->regions().met_unknown_memory)
    return "the launch may use memory that an earlier kernel allocated";
  try {
    const std::vector<const check::Region*> regions = regions_to_save();
    std::uint64_t cost = 0;
    for (const check::Region* region : regions) cost += copies_.cost(*region);
    if (cost > allowance_) return too_long;
    allowance_ -= cost;
    for (const check::Region* region : regions) {
      report_.saved.memory.emplace_back(copies_.take(*region)).symbol =
          code_.symbol_at(region->start);
    }
  } catch (const Error& error) {
    return error.what();
  }
  copies_.keep_only(report_.saved.memory);
  return "";
}

bool LaunchSaver::has_room_for(std::uint64_t work) const {
  return suspects_ < most_suspects && suspects_work_ + work <= most_suspect_work &&
         writer_.bytes() < most_sent_bytes;
}

/// Why a launch whose memory was copied can't be run again after all.
std::string LaunchSaver::obstacle() const {
  for (const auto& [start, is_written] : reporter_.host_checks()->last_regions()) {
    if (!std::ranges::binary_search(report_.saved.memory, start, {}, &device::SavedRegion::start))
      return too_large();
  }
  return "";
}

/// A larger one is only there to be viewed.
bool LaunchSaver::is_small() const { return bytes_in(report_.saved.memory) <= most_saved_bytes; }

const device::SavedLaunch* LaunchSaver::saved() {
  if (report_.not_saved.empty()) report_.not_saved = obstacle();
  return saved_so_far();
}

const device::SavedLaunch* LaunchSaver::saved_so_far() const {
  return report_.not_saved.empty() && is_small() ? &report_.saved : nullptr;
}

void LaunchSaver::give_up() { report_.not_saved = too_long; }

void LaunchSaver::end(std::uint64_t accesses, bool failed, bool is_suspect) {
  allowance_ = std::min(allowance_ + (accesses * allowance_per_access), 2 * most_bytes_);
  report_.accesses = accesses;
  report_.races =
      wanted_.schedules && reporter_.checker()->last_launch_has(model::FindingKind::race);
  report_.failed = failed;
  KernelHistory& history = kernels_[report_.saved.launch.kernel];
  history.was_racy |= report_.races;
  history.is_suspect = is_suspect;
  if (wanted_.buffers && report_.not_saved.empty()) {
    report_.use = reporter_.host_checks()->take_use();
    save_effect();
  }
  report_.races ? send_racy() : send_for_viewing();
  report_ = {};
}

void LaunchSaver::finish() {
  for (const LaunchReport& report : std::exchange(latest_, {})) writer_.write(report);
}

void LaunchSaver::save_effect() {
  if (report_.failed || !report_.after.empty()) return;  // A fault takes a GPU's memory with it.
  for (const device::SavedRegion& region : report_.saved.memory) {
    const check::Region& now = reporter_.host_checks()->regions().all().at(region.start);
    allowance_ -= std::min(allowance_, copies_.cost(now));
    report_.after.push_back(copies_.take(now));
  }
}

/// The first launches go at once, and the last ones at the end.
void LaunchSaver::send_for_viewing() {
  if (!(wanted_.blocks || wanted_.buffers) || !report_.not_saved.empty()) return;
  if (writer_.bytes() < most_saved_bytes &&
      (!wanted_.buffers || report_.turn < first_saved_launches))
    return writer_.write(report_);
  if (!wanted_.buffers) return;
  latest_.push_back(std::move(report_));
  const std::uint64_t room = most_viewed_bytes / (bytes_in(latest_.back().saved.memory) + 1);
  while (latest_.size() > std::clamp<std::uint64_t>(room, 1, most_latest_launches))
    latest_.pop_front();
}

void LaunchSaver::send_racy() {
  const std::uint64_t work =
      report_.accesses + (bytes_in(report_.saved.memory) / restored_bytes_per_access);
  const std::string lack = !report_.not_saved.empty() ? report_.not_saved
                           : !is_small()              ? too_large()
                           : !has_room_for(work)      ? too_long
                                                      : "";
  if (!lack.empty()) {
    // The runner need hear only of the first that it lacks.
    if (!std::exchange(lost_race_, true)) writer_.write({.races = true, .not_saved = lack});
    report_.races = false;
    return send_for_viewing();
  }
  ++suspects_;
  suspects_work_ += work;
  save_effect();
  writer_.write(report_);
}

}  // namespace smemlab::runtime

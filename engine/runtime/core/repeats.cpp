#include "runtime/core/repeats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "support/text.h"

namespace smemlab::runtime {
namespace {

// Looking at memory must cost much less than the launch.
constexpr std::uint64_t fewest_accesses = 20'000;
constexpr std::uint64_t most_bytes_per_access = 32;
/// After so many in a row, the program is taken to be working on its data.
constexpr unsigned most_misses = 3;
constexpr std::size_t most_known = 256;
constexpr std::uint64_t most_kept_bytes = std::uint64_t{512} << 20;

constexpr std::uint64_t bytes_per_piece = std::uint64_t{256} << 10;

}  // namespace

void Repeats::read(Address from, std::uint64_t size, std::string& bytes) const {
  bytes.resize(size);
  memory_.read(from, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
}

std::uint64_t Repeats::size_of(Address region) const {
  return reporter_.host_checks()->regions().around(region)->size;
}

/// Piece by piece, since a copy of the whole would cost more than looking at it.
std::string Repeats::take_fingerprint(Address region) const {
  std::vector<std::string> parts;
  std::string piece;
  for (std::uint64_t at = 0, size = size_of(region); at < size; at += bytes_per_piece) {
    read(region + at, std::min(bytes_per_piece, size - at), piece);
    parts.push_back(fingerprint({&piece, 1}));
  }
  return fingerprint(parts);
}

const std::string& Repeats::fingerprint_at(Address start) {
  const check::Region& region = *reporter_.host_checks()->regions().around(start);
  auto& [version, known] = fingerprints_[start];
  // Only there does each copy and fill change the version.
  if (std::exchange(version, region.version) != region.version ||
      region.kind != model::Allocation::Kind::device)
    known = take_fingerprint(start);
  return known;
}

bool Repeats::repeat(const device::LaunchRequest& request) {
  if (std::exchange(frees_, memory_.frees) != frees_ || known_.size() > most_known) {
    known_.clear();
    kept_bytes_ = 0;
  }
  const model::Launch& launch = request.launch;
  key_ = fmt::format("{} {} {}",
                     std::array{launch.kernel, launch.grid.x, launch.grid.y, launch.grid.z,
                                launch.block.x, launch.block.y, launch.block.z},
                     launch.dynamic_bytes, request.arguments);
  found_.clear();
  const auto entry = known_.find(key_);
  if (entry == known_.end() || entry->second.misses >= most_misses) return false;
  Known& known = entry->second;
  for (const Address region : known.regions) found_[region] = fingerprint_at(region);
  known.misses = found_ == known.before ? 0 : known.misses + 1;
  check::ElementWatch* watch = reporter_.element_watch();
  if (known.misses != 0 || (watch != nullptr && !watch->may_repeat(known.launch))) return false;
  if (watch != nullptr) watch->repeated(known.launch, launch.index);
  for (const auto& [region, bytes] : known.changed) {
    memory_.write(region, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    check::Regions& regions = reporter_.host_checks()->regions();
    regions.note_change(*regions.around(region));
  }
  reporter_.host_checks()->repeat_launch(known.uses, !known.changed.empty());
  return true;
}

void Repeats::learn(std::uint32_t launch, std::uint64_t accesses, bool is_on_gpu) {
  check::HostChecks& checks = *reporter_.host_checks();
  if (accesses < fewest_accesses || !checks.last_launch() ||
      (known_.contains(key_) && found_.empty()))
    return;
  std::set<Address> used;
  std::set<Address> written;
  for (const check::HostChecks::PageRun& run : *checks.last_launch()) {
    if (run.use.manner.kind != model::EventKind::store) used.insert(run.region);
    if (run.use.manner.writes()) written.insert(run.region);
  }
  const bool reads_own_output =
      std::ranges::any_of(written, [&](Address region) { return used.contains(region); });
  used.insert(written.begin(), written.end());
  for (const Address region : checks.regions().constants()) used.insert(region);
  std::uint64_t bytes = 0;
  for (const Address region : used) bytes += size_of(region);
  if (bytes > accesses * most_bytes_per_access) return;

  Known& known = known_[key_];
  for (const auto& [region, kept] : known.changed) kept_bytes_ -= kept.size();
  known = {.launch = launch,
           .regions = {used.begin(), used.end()},
           .uses = *checks.last_launch(),
           .misses = known.misses};
  if (std::ranges::equal(used, found_ | std::views::keys) &&
      kept_bytes_ + bytes <= most_kept_bytes) {
    known.before = found_;
    for (const Address region : written) {
      if (take_fingerprint(region) == found_[region]) continue;
      kept_bytes_ += size_of(region);
      read(region, size_of(region), known.changed[region]);
    }
  } else if (!reads_own_output && !is_on_gpu) {
    // It would change nothing in what it has left. On a GPU, that is worth finding out only of a
    // launch that has come twice.
    for (const Address region : used) known.before[region] = take_fingerprint(region);
  }
}

}  // namespace smemlab::runtime

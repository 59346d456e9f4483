#include "model/activity.h"

namespace smemlab::model {
namespace {

template <typename T>
void extend(std::vector<T>& to, const std::vector<T>& from) {
  to.insert(to.end(), from.begin(), from.end());
}

}  // namespace

void Activity::append(const Activity& next) {
  WarpAddresses room;
  for (const Event& original : next.events) {
    Event& event = events.emplace_back(original);
    event.is_regular = false;
    event.first_address = static_cast<std::uint32_t>(addresses.size());
    event.first_value += static_cast<std::uint32_t>(values.size());
    if (event.has_addresses()) add_addresses(next.addresses_of(original, room), event.lane_count());
  }
  extend(values, next.values);
  extend(snapshots, next.snapshots);
  extend(samples, next.samples);
}

void Activity::advance() {
  start = end();
  events.clear();
  addresses.clear();
  regular_events = 0;
  values.clear();
  snapshots.clear();
  samples.clear();
}

std::size_t Activity::bytes() const {
  // All snapshots of a block have one size.
  const std::size_t snapshot_bytes = snapshots.empty() ? 0 : snapshots.front().bytes.size();
  return std::span(events).size_bytes() + (lane_accesses() * sizeof(MemoryAddress)) +
         values.size() + std::span(samples).size_bytes() +
         (snapshots.size() * (sizeof(Snapshot) + snapshot_bytes));
}

}  // namespace smemlab::model

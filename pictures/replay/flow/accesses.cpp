// A block's accesses, cell by cell, and the store that each one saw.
#include <numeric>

#include "replay/flow/flow.h"

namespace smemlab::replay {
namespace {

/// Calls `visit(key)` for each four-byte word that a place has bytes in.
template <typename Visit>
void for_each_word(const Place& place, Visit&& visit) {
  for (std::int64_t word = place.offset >> 2; word <= (place.offset + place.size - 1) >> 2;
       ++word) {
    visit((static_cast<std::uint64_t>(word) << 2) | static_cast<std::uint64_t>(place.space));
  }
}

/// Calls `visit(offset, size)` for the bytes of a place in each cell that is no padding.
template <typename Visit>
void for_each_cell_in(const Area& area, const Place& place, Visit&& visit) {
  const Region& region = area.region;
  const std::int64_t element = region.element_size;
  const std::int64_t start = place.offset - area.base - region.offset;
  for (std::uint32_t done = 0; done < place.size;) {
    const auto within =
        static_cast<std::uint32_t>((((start + done) % element) + element) % element);
    const model::Field& field =
        *std::prev(std::ranges::upper_bound(region.fields, within, {}, &model::Field::offset));
    const std::uint32_t size = std::min(field.offset + field.size - within, place.size - done);
    if (field.type != model::no_id) visit(done, size);
    done += size;
  }
}

}  // namespace

void Flow::add_accesses() {
  const model::Activity& activity = block_.activity;
  const std::vector<model::ConstantLoad>& constant_loads = block_.replay.constant_loads;
  const auto event_of = [&](std::uint32_t load) {
    return std::min<std::uint32_t>(constant_loads[load].position, activity.events.size() - 1);
  };
  std::vector<std::uint32_t> by_event(constant_loads.size());
  std::iota(by_event.begin(), by_event.end(), 0);
  std::ranges::stable_sort(by_event, {}, event_of);
  auto next = by_event.begin();

  accesses_.reserve(activity.addresses.size() + constant_loads.size());
  std::uint32_t interval = 0;
  for (std::uint32_t index = 0; index < activity.events.size(); ++index) {
    for (; next != by_event.end() && event_of(*next) == index; ++next) {
      const model::ConstantLoad& load = constant_loads[*next];
      accesses_.push_back(
          {.event = index,
           .thread = load.thread,
           .kind = model::EventKind::load,
           .place = {model::Space::constant, constant_base(load.constant) + load.offset,
                     load.width},
           .interval = interval,
           .lane = static_cast<model::AccessId>(activity.addresses.size() + *next)});
    }
    const model::Event& event = activity.events[index];
    if (event.kind == model::EventKind::release) ++interval;
    if (!event.is_access() || event.semantics.space > model::Space::global) continue;
    model::AccessId lane = event.first_address;
    activity.for_each_access(event, [&](const model::Access& access) {
      const std::int64_t offset = event.is_global_access()
                                      ? static_cast<std::int64_t>(access.address.global())
                                      : access.address.offset();
      accesses_.push_back({.event = index,
                           .thread = static_cast<std::uint16_t>(access.thread),
                           .kind = event.kind,
                           .place = {event.semantics.space, offset, event.width},
                           .interval = interval,
                           .lane = lane++});
    });
  }
}

void Flow::divide_into_cells() {
  std::vector<Access> parts;
  parts.reserve(accesses_.size());
  for (const Access& whole : accesses_) {
    const std::size_t before = parts.size();
    if (whole.area != model::no_id && whole.kind != model::EventKind::atomic) {
      for_each_cell_in(areas_[whole.area], whole.place,
                       [&](std::uint32_t offset, std::uint32_t size) {
                         Access& part = parts.emplace_back(whole);
                         part.within = static_cast<std::uint8_t>(offset);
                         part.place = {whole.place.space, whole.place.offset + offset, size};
                       });
    }
    if (parts.size() == before) parts.push_back(whole);
  }
  accesses_ = std::move(parts);
}

bool Flow::takes_place(const Access& access) const {
  if (access.place.space != model::Space::shared) return access.place.offset != access.within;
  return model::takes_place(access.place.offset - access.within,
                            block_.activity.events[access.event].width,
                            trace_.launch(block_.launch)->shared_bytes);
}

/// Between two barriers a GPU's log may not have the stores' true order, and the lanes of one store
/// have none. So among those, a load's writer is the last that stored what it read.
AccessId Flow::writer_of(AccessId id, const Place& part, std::span<const AccessId> stores) const {
  constexpr std::size_t most_tried = 64;
  const auto read = accesses_[id].writes() ? std::span<const std::uint8_t>() : value(id, part);
  AccessId last = no_access;
  for (const AccessId store : stores | std::views::reverse | std::views::take(most_tried)) {
    if (!accesses_[store].place.overlaps({part.space, part.offset, 1})) continue;
    if (last == no_access) last = store;
    if (accesses_[store].interval != accesses_[last].interval) break;
    const auto stored = value(store, part);
    if (read.empty() || stored.empty()) break;
    if (std::ranges::equal(stored, read)) return store;
  }
  return last;
}

void Flow::find_writers() {
  std::unordered_map<std::uint64_t, std::vector<AccessId>> stores;
  const auto writer_at = [&](AccessId id, const Place& part) {
    AccessId writer = no_access;
    for_each_word({part.space, part.offset, 1}, [&](std::uint64_t word) {
      if (const auto found = stores.find(word); found != stores.end())
        writer = writer_of(id, part, found->second);
    });
    return writer;
  };
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    Access& access = accesses_[id];
    const bool happens = !access.is_omission() && takes_place(access);
    if (happens) access.writer = writer_at(id, access.place);
    // Narrower stores may have filled the cell piece by piece.
    const std::int64_t end = access.place.offset + access.place.size;
    for (AccessId last = access.writer; last != no_access && !access.writes();) {
      const std::int64_t rest = accesses_[last].place.offset + accesses_[last].place.size;
      if (rest >= end) break;
      last = writer_at(id, {access.place.space, rest, static_cast<std::uint32_t>(end - rest)});
      if (last != no_access) value_from_[id] = join(value_from_[id], last + 1);
    }
    for_each_word(access.place, [&](std::uint64_t word) {
      by_word_[word].push_back(id);
      if (happens && access.writes()) stores[word].push_back(id);
    });
  }
}

std::vector<AccessId> Flow::touching(const Place& place) const {
  std::vector<AccessId> found;
  for_each_word(place, [&](std::uint64_t word) {
    const auto ids = by_word_.find(word);
    if (ids == by_word_.end()) return;
    std::ranges::copy_if(ids->second, std::back_inserter(found),
                         [&](AccessId id) { return accesses_[id].place.overlaps(place); });
  });
  if (place.size > 4 || place.offset % 4 != 0) {
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
  }
  return found;
}

}  // namespace smemlab::replay

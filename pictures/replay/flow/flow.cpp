#include "replay/flow/flow.h"

#include <unordered_set>

namespace smemlab::replay {
namespace {

using model::SourceSet;

/// Calls `visit(key)` for each four-byte word that a place has bytes in.
template <typename Visit>
void for_each_word(const Place& place, Visit&& visit) {
  for (std::int64_t word = place.offset >> 2; word <= (place.offset + place.size - 1) >> 2;
       ++word) {
    visit((static_cast<std::uint64_t>(word) << 1) | (place.space == model::Space::global ? 1 : 0));
  }
}

}  // namespace

Flow::Flow(const model::Trace& trace, const model::Block& block, const Layout& layout)
    : trace_(trace), block_(block) {
  if (block.activity.addresses.size() <= model::Replay::most_accesses) add_accesses();
  add_areas(layout);
  find_harms();
  find_causes();
}

void Flow::add_accesses() {
  const model::Activity& activity = block_.activity;
  accesses_.resize(activity.addresses.size());
  std::unordered_map<std::uint64_t, std::vector<AccessId>> stores;
  std::uint32_t interval = 0;
  for (std::uint32_t index = 0; index < activity.events.size(); ++index) {
    const model::Event& event = activity.events[index];
    if (event.kind == model::EventKind::release) ++interval;
    if (!event.is_access()) continue;
    AccessId id = event.first_address;
    activity.for_each_access(event, [&](const model::Access& lane) {
      const bool global = event.is_global_access();
      Access& access = accesses_[id];
      access = {index,
                static_cast<std::uint16_t>(lane.thread),
                event.kind,
                {event.semantics.space,
                 global ? static_cast<std::int64_t>(lane.address.global()) : lane.address.offset(),
                 event.width}};
      access.interval = interval;
      const Place first_byte{access.place.space, access.place.offset, 1};
      for_each_word(first_byte, [&](std::uint64_t word) {
        const auto found = stores.find(word);
        if (found == stores.end()) return;
        // Another byte of the word may have been stored to ever since.
        for (const AccessId store : found->second | std::views::reverse | std::views::take(64)) {
          if (access.writer == no_access && accesses_[store].place.overlaps(first_byte))
            access.writer = store;
          if (access.writer != no_access) break;
        }
      });
      for_each_word(access.place, [&](std::uint64_t word) {
        by_word_[word].push_back(id);
        if (access.writes()) stores[word].push_back(id);
      });
      ++id;
    });
  }
}

std::span<const std::uint8_t> Flow::value(AccessId id, const Place& part) const {
  const Access& access = accesses_[id];
  const model::Event& event = block_.activity.events[access.event];
  const std::int64_t within = part.offset - access.place.offset;
  if (!event.has_values || within < 0 || within + part.size > event.width) return {};
  const std::size_t lane_end =
      event.first_value + ((id - event.first_address + 1) * event.value_size());
  return std::span(block_.activity.values).subspan(lane_end - event.width + within, part.size);
}

std::string Flow::name_of(AccessId id) const {
  const Access& access = accesses_[id];
  if (access.area != model::no_id) return areas_[access.area].name_of(trace_.program, access.place);
  return access.place.space == model::Space::global
             ? "global memory"
             : fmt::format("shared byte {}", access.place.offset);
}

model::Id Flow::type_of(AccessId id) const {
  const Access& access = accesses_[id];
  if (access.area == model::no_id) return model::no_id;
  const Region& region = areas_[access.area].region;
  const auto cell = areas_[access.area].cell_at(access.place);
  return cell ? region.cell(*cell).type : region.fields.front().type;
}

model::Location Flow::location_of(AccessId id) const {
  const model::Event& event = block_.activity.events[accesses_[id].event];
  return trace_.program.locate(event.site, event.path);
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

AccessId Flow::last_store(const Place& place, model::Position position) const {
  const std::vector<AccessId> all = touching(place);
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](AccessId id) {
    return accesses_[id].writes() && accesses_[id].event < position;
  });
  return found == all.rend() ? no_access : *found;
}

std::vector<std::uint8_t> Flow::contents(const Place& place, model::Position position) const {
  std::vector<std::uint8_t> bytes;
  while (bytes.size() < place.size) {
    Place rest{place.space, place.offset + std::ssize(bytes), 1};
    const AccessId store = last_store(rest, position);
    const auto byte = store == no_access ? std::span<const std::uint8_t>() : value(store, rest);
    if (byte.empty()) return {};
    bytes.push_back(byte[0]);
  }
  return bytes;
}

std::vector<std::uint8_t> Flow::cell_value(AccessId id) const {
  const Access& access = accesses_[id];
  const auto cell =
      access.area == model::no_id ? std::nullopt : areas_[access.area].cell_at(access.place);
  if (cell && access.writes()) {
    const Place whole = areas_[access.area].place_of(areas_[access.area].region.cell(*cell));
    if (whole.size > access.place.size) {
      const std::vector<AccessId> all = touching(access.place);
      const auto next = std::ranges::find_if(
          all, [&](AccessId other) { return other > id && accesses_[other].writes(); });
      std::vector<std::uint8_t> bytes =
          contents(whole, next == all.end() ? block_.activity.end() : accesses_[*next].event);
      if (!bytes.empty()) return bytes;
    }
  }
  return {value(id).begin(), value(id).end()};
}

std::vector<AccessId> Flow::sources(AccessId store) const {
  std::vector<AccessId> loads;
  if (accesses_[store].kind == model::EventKind::atomic) loads.push_back(store);
  if (!has_sources()) return loads;
  std::vector<SourceSet> open(1, block_.replay.value_from[store]);
  std::unordered_set<SourceSet> seen{0};
  while (!open.empty()) {
    const SourceSet set = open.back();
    open.pop_back();
    if (!seen.insert(set).second) continue;
    if (set <= accesses_.size()) {
      loads.push_back(set - 1);
    } else {
      std::ranges::copy(block_.replay.joins[set - accesses_.size() - 1], std::back_inserter(open));
    }
  }
  std::ranges::sort(loads);
  return loads;
}

std::vector<bool> Flow::behind(AccessId id) const {
  const model::Replay& replay = block_.replay;
  std::vector<bool> seen(1 + accesses_.size() + replay.joins.size());
  std::vector<SourceSet> open(1, id + 1);
  seen[0] = true;
  while (!open.empty()) {
    const SourceSet set = open.back();
    open.pop_back();
    if (seen[set]) continue;
    seen[set] = true;
    if (set > accesses_.size()) {
      std::ranges::copy(replay.joins[set - accesses_.size() - 1], std::back_inserter(open));
      continue;
    }
    const Access& access = accesses_[set - 1];
    if (access.reads() && access.writer != no_access) open.push_back(access.writer + 1);
    if (access.writes() && has_sources()) open.push_back(replay.value_from[set - 1]);
  }
  return {seen.begin() + 1, seen.begin() + 1 + std::ssize(accesses_)};
}

// A load comes before whatever is made of it, so one pass in order settles all.
std::vector<AccessId> Flow::spread(std::vector<AccessId> own) const {
  const model::Replay& replay = block_.replay;
  const std::size_t first_join = accesses_.size() + 1;
  std::vector<std::optional<AccessId>> of_join(replay.joins.size());
  const auto known = [&](SourceSet set) -> std::optional<AccessId> {
    return set == 0 ? no_access : set < first_join ? own[set - 1] : of_join[set - first_join];
  };
  std::vector<SourceSet> open;
  const auto least_in = [&](SourceSet root) {
    for (open.assign(1, root); !open.empty();) {
      const SourceSet set = open.back();
      if (known(set)) {
        open.pop_back();
        continue;
      }
      const auto [one, other] = replay.joins[set - first_join];
      if (known(one) && known(other)) {
        of_join[set - first_join] = std::min(*known(one), *known(other));
      } else {
        open.push_back(known(one) ? other : one);
      }
    }
    return *known(root);
  };
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    const Access& access = accesses_[id];
    if (access.reads() && access.writer != no_access)
      own[id] = std::min(own[id], own[access.writer]);
    if (has_sources())
      own[id] =
          std::min({own[id], least_in(replay.value_from[id]), least_in(replay.address_from[id])});
  }
  return own;
}

void Flow::find_causes() {
  std::vector<AccessId> own(accesses_.size(), no_access);
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    if (accesses_[id].harm.kind != Harm::Kind::none) own[id] = id;
  }
  own = spread(std::move(own));
  for (AccessId id = 0; id < accesses_.size(); ++id) accesses_[id].cause = own[id];
}

std::vector<bool> Flow::reached_from(AccessId id) const {
  std::vector<AccessId> own(accesses_.size(), no_access);
  own[id] = id;
  for (const AccessId other : touching(accesses_[id].place)) {
    const bool reads_same = accesses_[other].kind == model::EventKind::load &&
                            accesses_[other].writer == accesses_[id].writer &&
                            accesses_[other].harm.kind == accesses_[id].harm.kind;
    if (reads_same && !accesses_[id].writes()) own[other] = other;
  }
  std::vector<bool> reached;
  std::ranges::transform(spread(std::move(own)), std::back_inserter(reached),
                         [](AccessId root) { return root != no_access; });
  return reached;
}

}  // namespace smemlab::replay

// What each value is made of, and what it reaches.
#include <unordered_set>

#include "replay/flow/flow.h"

namespace smemlab::replay {

Flow::Set Flow::join(Set one, Set other) {
  if (one == 0 || other == 0 || one == other) return std::max(one, other);
  joins_.push_back({one, other});
  return accesses_.size() + joins_.size();
}

/// Turns the replay's sets of bytes into sets of cells.
void Flow::add_sources() {
  const model::Replay& replay = block_.replay;
  const std::size_t first_slice = replay.first_slice();
  std::vector<AccessId> first_cell(first_slice - 1, no_access);
  for (AccessId id = accesses_.size(); id-- > 0;) {
    if (!accesses_[id].is_omission()) first_cell[accesses_[id].lane] = id;
  }
  const auto cells_read = [&](model::AccessId lane, int from, int to) {
    Set all = 0;
    for (AccessId id = first_cell[lane]; id < accesses_.size() && accesses_[id].lane == lane;
         ++id) {
      const Access& cell = accesses_[id];
      if (cell.reads() && cell.within < to &&
          from < cell.within + static_cast<int>(cell.place.size))
        all = join(all, id + 1);
    }
    return all;
  };
  std::vector<Set> sets{0};
  sets.reserve(replay.first_join() + replay.joins.size());
  for (model::AccessId lane = 0; lane < first_cell.size(); ++lane)
    sets.push_back(cells_read(lane, 0, INT8_MAX));
  for (const model::Slice& slice : replay.slices)
    sets.push_back(cells_read(slice.load, slice.offset, slice.offset + slice.size));
  for (const auto& [one, other] : replay.joins) sets.push_back(join(sets[one], sets[other]));

  const auto stored_in = [&](const Access& cell, const model::StoredPart& part) {
    const int from = std::max(cell.within - part.offset, 0);
    const int to = std::min(cell.within + static_cast<int>(cell.place.size) - part.offset,
                            static_cast<int>(part.size));
    if (from >= to) return Set{0};
    if (part.is_copy == 0) return sets[part.from];
    const model::Slice source = part.from < first_slice ? model::Slice{part.from - 1}
                                                        : replay.slices[part.from - first_slice];
    return cells_read(source.load, source.offset + from, source.offset + to);
  };
  for (AccessId id = 0; id < accesses_.size(); ++id) {
    const Access& access = accesses_[id];
    if (access.is_omission()) continue;
    const std::size_t logged = replay.address_from.size();
    address_from_[id] =
        sets[access.lane < logged ? replay.address_from[access.lane]
                                  : replay.constant_loads[access.lane - logged].address_from];
    if (!access.writes()) continue;
    value_from_[id] = sets[replay.value_from[access.lane]];
    for (const model::StoredPart& part :
         std::ranges::equal_range(replay.parts, access.lane, {}, &model::StoredPart::store))
      value_from_[id] = join(value_from_[id], stored_in(access, part));
  }
  std::unordered_map<model::AccessId, Set> turns;
  for (const model::Turn& turn : replay.turns) turns[turn.store] = sets[turn.condition_from];
  explain_omissions(turns);
}

std::vector<AccessId> Flow::sources(AccessId store) const {
  std::vector<AccessId> loads;
  if (accesses_[store].kind == model::EventKind::atomic) loads.push_back(store);
  std::vector<Set> open(1, value_from_[store]);
  std::unordered_set<Set> seen{0};
  while (!open.empty()) {
    const Set set = open.back();
    open.pop_back();
    if (!seen.insert(set).second) continue;
    if (set <= accesses_.size()) {
      loads.push_back(set - 1);
    } else {
      std::ranges::copy(joins_[set - accesses_.size() - 1], std::back_inserter(open));
    }
  }
  std::ranges::sort(loads);
  return loads;
}

std::vector<bool> Flow::behind(AccessId id) const {
  std::vector<bool> seen(1 + accesses_.size() + joins_.size());
  std::vector<Set> open(1, id + 1);
  seen[0] = true;
  while (!open.empty()) {
    const Set set = open.back();
    open.pop_back();
    if (seen[set]) continue;
    seen[set] = true;
    if (set > accesses_.size()) {
      std::ranges::copy(joins_[set - accesses_.size() - 1], std::back_inserter(open));
      continue;
    }
    const Access& access = accesses_[set - 1];
    if (access.reads() && access.writer != no_access) open.push_back(access.writer + 1);
    open.push_back(value_from_[set - 1]);
  }
  return {seen.begin() + 1, seen.begin() + 1 + std::ssize(accesses_)};
}

// A load comes before whatever is made of it, so one pass in order settles all.
std::vector<AccessId> Flow::spread(std::vector<AccessId> own) const {
  const std::size_t first_join = accesses_.size() + 1;
  std::vector<std::optional<AccessId>> of_join(joins_.size());
  const auto known = [&](Set set) -> std::optional<AccessId> {
    return set == 0 ? no_access : set < first_join ? own[set - 1] : of_join[set - first_join];
  };
  std::vector<Set> open;
  const auto least_in = [&](Set root) {
    for (open.assign(1, root); !open.empty();) {
      const Set set = open.back();
      if (known(set)) {
        open.pop_back();
        continue;
      }
      const auto [one, other] = joins_[set - first_join];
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
    own[id] = std::min({own[id], least_in(value_from_[id]), least_in(address_from_[id])});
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
  if (std::ranges::none_of(accesses_, &Access::races)) return;
  for (AccessId id = 0; id < accesses_.size(); ++id)
    own[id] = accesses_[id].races && accesses_[id].reads() ? id : no_access;
  own = spread(std::move(own));
  for (AccessId id = 0; id < accesses_.size(); ++id) accesses_[id].race = own[id];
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

#pragma once

#include <array>
#include <vector>

#include "sim/op.h"

/// Shadow values: something that is known of each lane's value in a register, or in a word of its
/// stack. `SourceFollower` keeps the loads that a value comes from, `TermFollower` its formula, and
/// `BadValues` its undefined bits.
namespace smemlab::sim {

inline unsigned halves_of(Slot slot) { return slot.width == Width::wide ? 2 : slot ? 1 : 0; }

/// Of a register's low or high half. A word of the stack has its place there as its key.
inline std::uint32_t shadow_key(Slot slot, unsigned half = 0) { return (slot.offset / 2) + half; }

/// Holds only the rows in which some lane has a fact, so it is empty while nothing is known.
template <typename Fact>
class Shadows {
 public:
  using Facts = std::array<Fact, warp_size>;

  [[nodiscard]] bool empty() const { return rows_.empty(); }

  /// Null if no lane has a fact. Valid until the next change.
  [[nodiscard]] const Facts* find(std::uint32_t key) const {
    return key < places_.size() && places_[key] != 0 ? &rows_[places_[key] - 1].facts : nullptr;
  }
  [[nodiscard]] bool has(Slot slot) const {
    return slot && (find(shadow_key(slot)) != nullptr || find(shadow_key(slot, 1)) != nullptr);
  }
  [[nodiscard]] Facts at(std::uint32_t key) const {
    const Facts* facts = find(key);
    return facts == nullptr ? Facts{} : *facts;
  }
  [[nodiscard]] Fact at(std::uint32_t key, unsigned lane) const {
    const Facts* facts = find(key);
    return facts == nullptr ? Fact{} : (*facts)[lane];
  }

  void set(std::uint32_t key, unsigned lane, Fact fact) {
    if (fact == Fact{}) return clear(key, lane_bit(lane));
    Row& held = row(key);
    held.facts[lane] = fact;
    held.lanes |= lane_bit(lane);
  }
  void set(std::uint32_t key, const Facts& facts, LaneMask lanes) {
    LaneMask known = 0;
    for_each_lane(lanes,
                  [&](unsigned lane) { known |= facts[lane] == Fact{} ? 0 : lane_bit(lane); });
    clear(key, lanes & ~known);
    if (known == 0) return;
    Row& held = row(key);
    for_each_lane(known, [&](unsigned lane) { held.facts[lane] = facts[lane]; });
    held.lanes |= known;
  }
  void set(Slot slot, const Facts& facts, LaneMask lanes) {
    for (unsigned half = 0; half < halves_of(slot); ++half)
      set(shadow_key(slot, half), facts, lanes);
  }
  void copy(Slot to, const Shadows& source, Slot from, LaneMask lanes) {
    if (!source.has(from)) return clear(to, lanes);
    for (unsigned half = 0; half < halves_of(to); ++half)
      set(shadow_key(to, half), source.at(shadow_key(from, half)), lanes);
  }

  /// `visit` may change a fact, but not whether there is one.
  template <typename Visit>
  void for_each_fact(Visit&& visit) {
    for (Row& held : rows_) {
      for (Fact& fact : held.facts) visit(fact);
    }
  }

  void clear(std::uint32_t key, LaneMask lanes) {
    if (find(key) == nullptr) return;
    Row& held = rows_[places_[key] - 1];
    if ((held.lanes & ~lanes) != 0) {
      for_each_lane(held.lanes & lanes, [&](unsigned lane) { held.facts[lane] = {}; });
      held.lanes &= ~lanes;
      return;
    }
    places_[rows_.back().key] = places_[key];
    places_[key] = 0;
    held = rows_.back();
    rows_.pop_back();
  }
  void clear(Slot slot, LaneMask lanes) {
    for (unsigned half = 0; half < halves_of(slot); ++half) clear(shadow_key(slot, half), lanes);
  }
  /// All keys from `first` on.
  void clear_from(std::uint32_t first, LaneMask lanes = all_lanes) {
    for (std::size_t index = rows_.size(); index-- > 0;) {
      if (rows_[index].key >= first) clear(rows_[index].key, lanes);
    }
  }

 private:
  struct Row {
    Facts facts{};
    std::uint32_t key = 0;
    LaneMask lanes = 0;  ///< that have a fact
  };

  Row& row(std::uint32_t key) {
    if (key >= places_.size()) places_.resize(key + 1);
    if (places_[key] == 0) {
      rows_.push_back({.key = key});
      places_[key] = rows_.size();
    }
    return rows_[places_[key] - 1];
  }

  std::vector<std::uint32_t> places_;  ///< by key: an index into `rows_` plus one, or zero
  std::vector<Row> rows_;
};

}  // namespace smemlab::sim

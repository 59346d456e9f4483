#include <algorithm>
#include <utility>

#include "check/history.h"

// Each word has a list of records, its chain. This file decides which accesses it must keep.
namespace smemlab::check {
namespace {

/// Stores of one line that already race with each other are remembered only up to this many a word.
constexpr unsigned most_contested = 8;
constexpr unsigned long_chain = 16;
/// Where flags can order a warp, reads of one line are remembered up to this many a word.
constexpr unsigned most_readers = 64;

}  // namespace

/// Up to three records, no two of which share a warp or a value.
class History::Rivals {
 public:
  void consider(const Record& record) {
    const auto like = [&](const Record* kept) {
      return kept->warp == record.warp || kept->value == record.value;
    };
    if (std::ranges::none_of(std::span(kept_).first(count_), like)) kept_[count_++] = &record;
  }
  [[nodiscard]] bool complete() const { return count_ == kept_.size(); }
  [[nodiscard]] bool contains(const Record& record) const {
    return std::ranges::find(kept_, &record) != kept_.end();
  }

 private:
  std::array<const Record*, 3> kept_{};
  std::size_t count_ = 0;
};

void History::remember_read(Cell& cell, const Record& access, bool could_clash) {
  std::uint32_t warps = 0;
  unsigned alike = 0;
  for (auto at = cell.newest; at != 0; at = records_[at].next) {
    if (records_[at].key != access.key) continue;
    warps |= 1U << records_[at].warp;
    ++alike;
  }
  if (order_.can_release() && alike < most_readers) {
    absorb(cell, access);
    return;
  }
  if (order_.can_release() && access.role() == load) cell.roles |= lost_reader;
  if (!several(warps)) {
    if (warps == 1U << access.warp) {
      absorb(cell, access);
      return;
    }
    push(cell, access);
  }
  if (warps != 0 && !could_clash) cell.quiet_key = access.key;
}

/// Three like records that differ in both warp and value stand for all others: a later access
/// shares its warp with one of them at most, and its value with one, so it races with the third.
void History::remember_value(Cell& cell, const Record& access, bool contested) {
  if (!contested) {
    absorb(cell, access);
    return;
  }
  Rivals rivals;
  unsigned alike = 0;
  bool other_warp = false;
  for (auto at = cell.newest; at != 0; at = records_[at].next) {
    const Record& earlier = records_[at];
    if (earlier.key != access.key) continue;
    ++alike;
    other_warp |= earlier.warp != access.warp;
    rivals.consider(earlier);
    if (rivals.complete()) return;
  }
  rivals.consider(access);
  if (rivals.complete()) {
    for (std::uint32_t* link = &cell.newest; *link != 0;) {
      Record& earlier = records_[*link];
      if (earlier.key == access.key && !rivals.contains(earlier)) {
        unlink(*link);
      } else {
        link = &earlier.next;
      }
    }
    push(cell, access);
  } else if (alike < most_contested || !other_warp) {
    absorb(cell, access);
  }
}

/// Adds an access in place of the like ones of its warp that are ordered before it. A lane's latest
/// with another value stays, since it races with stores that the new one only repeats.
void History::absorb(Cell& cell, const Record& access) {
  const WarpOrder& order = order_.warp(access.warp);
  LaneMask other_value_kept = 0;
  Record* peer = nullptr;
  unsigned peers = 0;
  unsigned length = 0;
  for (std::uint32_t* link = &cell.newest; *link != 0; ++length) {
    Record& earlier = records_[*link];
    if (earlier.key == access.key && earlier.warp == access.warp) {
      LaneMask covered = earlier.lanes & order.preceding(access.lanes, earlier.position);
      if (earlier.value != access.value) {
        covered &= other_value_kept;
        other_value_kept |= order.all_synced_since(earlier.position) ? all_lanes : earlier.lanes;
      }
      earlier.lanes &= ~covered;
      if (earlier.lanes == 0) {
        unlink(*link);
        continue;
      }
      if (earlier.value == access.value && !order.synced_since(earlier.position) &&
          (earlier.lanes & lane_bit(earlier.lead)) != 0 && peers++ == 0) {
        peer = &earlier;
      }
    }
    link = &earlier.next;
  }
  // Lanes that come one by one would make a chain of a record a thread. Merged, they race with the
  // same accesses, and only lose their exact position; the older peers can serve as witnesses.
  if (length >= long_chain && peers >= 2 && other_value_kept == 0 && !order_.can_release()) {
    peer->lanes |= access.lanes;
  } else {
    push(cell, access);
  }
}

/// Under a lock, thread after thread uses a word. A store stands for all of them that came before
/// it.
void History::drop_ordered(Cell& cell, const Record& access) {
  if (access.strength() != Strength::plain) return;
  for (std::uint32_t* link = &cell.newest; *link != 0;) {
    Record& earlier = records_[*link];
    if ((earlier.bytes() & ~access.bytes()) == 0 && unordered(access, earlier) == 0) {
      unlink(*link);
    } else {
      link = &earlier.next;
    }
  }
}

void History::unlink(std::uint32_t& link) {
  const std::uint32_t freed = link;
  link = std::exchange(records_[freed].next, std::exchange(free_, freed));
}

void History::push(Cell& cell, const Record& access) {
  const std::uint32_t at = free_ != 0 ? std::exchange(free_, records_[free_].next) : used_++;
  Record& record = records_[at];
  record = access;
  record.lead = lowest_lane(access.lanes);
  record.next = std::exchange(cell.newest, at);
  cell.roles |= access.role();
  cell.quiet_key = 0;
}

}  // namespace smemlab::check

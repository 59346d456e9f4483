#include "check/history.h"

#include <algorithm>
#include <cstring>

namespace smemlab::check {
namespace {

using model::EventKind;

/// An access that races with so many on one word ends its chain there. Every pair of hundreds of
/// racing lines would cost their square, and all belong to one finding.
constexpr std::size_t most_raced = 32;

/// The bits of a word that a mask of its four bytes selects.
constexpr std::uint32_t bits_of(unsigned bytes) {
  return ((bytes * 0x00204081U) & 0x01010101U) * 255;
}

/// Four bytes of what a lane stores, from `first_byte` on; a narrow value goes to its place in the
/// word. Without recorded values, neighbouring threads count as storing different ones.
inline std::uint32_t stored_value(const WarpAccess& access, unsigned lane, unsigned first_byte,
                                  unsigned place) {
  const model::Event& event = access.event;
  if (!event.has_values) return access.thread(lane) * 0x01010101U;
  const std::uint8_t* bytes =
      access.activity.values.data() + event.first_value + (access.rank(lane) * event.width);
  if (event.width < 4) {
    return static_cast<std::uint32_t>(event.width == 1 ? bytes[0] : bytes[0] | (bytes[1] << 8))
           << (8 * place);
  }
  std::uint32_t value = 0;
  std::memcpy(&value, bytes + first_byte, sizeof value);
  return value;
}

}  // namespace

void History::begin_block(const model::Launch& launch) {
  may_have_missed_ = false;
  cells_.resize(std::max<std::size_t>(cells_.size(), (launch.shared_bytes + 3) / 4));
  release();
}

void History::release() {
  used_ = 1;
  free_ = 0;
  if (++epoch_ == 0) {
    std::ranges::fill(cells_, Cell{});
    epoch_ = 1;
  }
}

void History::add(const WarpAccess& access) {
  clashes_.clear();
  raced_.clear();
  overtaken_.clear();
  // A lane adds at most one record to each of its words, so none moves during the access.
  if (const std::size_t room = used_ + (4 * model::warp_size); records_.size() < room) {
    records_.resize(2 * room);
  }
  const Manner manner = order_.manner_of(access.event);
  if (manner.kind == EventKind::load) {
    add_words<load>(access, manner.strength);
  } else if (!manner.is_atomic()) {
    add_words<store>(access, manner.strength);
  } else {
    add_words<atomic>(access, manner.strength);
  }
}

template <History::Role role>
void History::add_words(const WarpAccess& access, Strength strength) {
  const unsigned width = access.event.width;
  const unsigned first_bytes = width >= 4 ? 15 : (1U << width) - 1;
  const std::uint32_t line_and_role =
      (access.line << 11) | (static_cast<unsigned>(strength) << 8) | (role << 4);
  const std::uint32_t epoch = epoch_;
  Cell* const cells = cells_.data();
  for (unsigned byte = 0; byte < width; byte += 4) {
    access.footprint.for_each_spot([&](const model::Spot& spot) {
      const std::uint32_t word = (spot.offset + byte) / 4;
      const std::uint32_t key = line_and_role | (first_bytes << (spot.offset % 4));
      Cell& cell = cells[word];
      if (cell.epoch != epoch) {
        cell = {.epoch = epoch};
      } else if (cell.quiet_key == key) {
        return;
      }
      const unsigned lead = lowest_lane(spot.lanes);
      const auto record = [&] {
        return Record{
            .position = access.position,
            .key = key,
            .lanes = spot.lanes,
            .value = role == store ? stored_value(access, lead, byte, spot.offset % 4) : 0,
            .array = spot.array,
            .warp = access.event.warp,
            .lead = static_cast<std::uint8_t>(lead),
            .width = access.event.width};
      };
      if (role == store && several(spot.lanes)) {
        add_shared_stores(access, word, byte, record());
      } else if (cell.newest == 0) {
        cell.newest = used_++;
        cell.roles = role;
        records_[cell.newest] = record();
      } else if (role == load && (cell.roles & store) != 0) {
        add_loads(word, record());
      } else {
        visit(word, record());
      }
    });
  }
}

/// Sets apart the lanes that are ordered after a store to the word: they know its value.
void History::add_loads(std::uint32_t word, Record loads) {
  const WarpOrder& order = order_.warp(loads.warp);
  rereads_.clear();
  LaneMask open = loads.lanes;
  for (auto at = cells_[word].newest; at != 0 && open != 0; at = records_[at].next) {
    const Record& write = records_[at];
    if (write.warp != loads.warp || write.role() != store || (write.bytes() & loads.bytes()) == 0) {
      continue;
    }
    const LaneMask after = order.following(open, write.lanes, write.position);
    open &= ~after;
    if (after == 0 || (loads.bytes() & ~write.bytes()) != 0) continue;
    Record& known = rereads_.emplace_back(loads.as(reread));
    known.lanes = after;
    known.value = write.value & bits_of(loads.bytes());
    loads.lanes &= ~after;
  }
  for (const Record& known : rereads_) visit(word, known);
  if (loads.lanes != 0) visit(word, loads);
}

/// Splits the lanes by value. Those of one value repeat each other, and race with the rest.
void History::add_shared_stores(const WarpAccess& access, std::uint32_t word, unsigned first_byte,
                                Record stores) {
  const auto value_of = [&](unsigned lane) {
    return stored_value(access, lane, first_byte, std::countr_zero(stores.bytes()));
  };
  for (LaneMask rest = stores.lanes; rest != 0; rest &= ~stores.lanes) {
    stores.lead = lowest_lane(rest);
    stores.value = value_of(stores.lead);
    stores.lanes = lane_bit(stores.lead);
    for_each_lane(rest & (rest - 1), [&](unsigned lane) {
      if (value_of(lane) == stores.value) stores.lanes |= lane_bit(lane);
    });
    if (several(stores.lanes)) note(word, stores, stores, stores.lanes & (stores.lanes - 1), true);
    visit(word, stores);
  }
}

void History::visit(std::uint32_t word, const Record& access) {
  Cell& cell = cells_[word];
  const unsigned role = access.role();
  const unsigned harmless = role == store ? 0 : role == atomic ? atomic : load | reread;
  const bool could_clash = (cell.roles & ~(harmless | lost_reader)) != 0;
  may_have_missed_ |= role == store && (cell.roles & lost_reader) != 0;
  bool contested = false;
  const std::size_t raced_before = raced_.size();
  for (auto at = could_clash ? cell.newest : 0; at != 0; at = records_[at].next) {
    Record& earlier = records_[at];
    if (raced_.size() - raced_before >= most_raced) earlier.next = 0;
    if ((earlier.role() & harmless) == 0 && (earlier.bytes() & access.bytes()) != 0) {
      contested |= compare(word, access, earlier);
    }
  }
  if (role == store && order_.has_acquired()) drop_ordered(cell, access);
  if ((role & (store | reread)) != 0) {
    remember_value(cell, access, contested);
  } else {
    remember_read(cell, access, could_clash);
  }
}

LaneMask History::unordered(const Record& access, const Record& earlier) {
  return order_.unordered(access.warp, access.lanes,
                          {order_.block(), earlier.position, earlier.lanes, earlier.warp});
}

/// Returns whether the two are unordered and hold different values.
bool History::compare(std::uint32_t word, const Record& access, const Record& earlier) {
  if (are_compatible(access.strength(), earlier.strength())) return false;
  const LaneMask lanes = unordered(access, earlier);
  if (lanes == 0) return false;
  const unsigned roles = access.role() | earlier.role();
  const bool valued = (roles & (load | atomic)) == 0;
  const bool same_value =
      valued && ((access.value ^ earlier.value) & bits_of(access.bytes() & earlier.bytes())) == 0;
  if (!same_value || roles == store) note(word, access, earlier, lanes, same_value);
  return valued && !same_value;
}

void History::note(std::uint32_t word, const Record& access, const Record& earlier, LaneMask lanes,
                   bool same_value) {
  auto clash = std::ranges::find(clashes_, earlier.line(), &Clash::line);
  if (clash == clashes_.end()) clash = clashes_.insert(clash, {.line = earlier.line()});
  const unsigned role = earlier.role();
  clash->with_load |= role < store;
  clash->with_store |= role == store;
  if (!same_value) {
    clash->across_warps |= earlier.warp != access.warp;
    if (raced_.empty() || raced_.back().first != earlier.position)
      raced_.emplace_back(earlier.position, 0);
    raced_.back().second |= earlier.lanes;
  }
  if ((role < store && access.role() >= store) || (role == atomic && access.role() == store)) {
    overtaken_.push_back({word, static_cast<std::uint8_t>(access.bytes() & earlier.bytes()),
                          role == atomic, earlier.line()});
  }

  Clash::Lanes& noted = same_value ? clash->repeating : clash->racing;
  const unsigned lane = lowest_lane(lanes);
  if (lane <= lowest_lane(noted.mask)) {
    LaneMask others = earlier.lanes;
    if (earlier.warp == access.warp) {
      others &= ~order_.warp(access.warp).preceding(lane_bit(lane), earlier.position);
    }
    const unsigned other =
        (others & lane_bit(earlier.lead)) != 0 ? earlier.lead : lowest_lane(others);
    const std::uint32_t byte = (4 * word) + std::countr_zero(earlier.bytes());
    noted.met = {earlier.position,
                 {earlier.array, byte & ~(earlier.width - 1U)},
                 earlier.line(),
                 static_cast<std::uint16_t>((earlier.warp * model::warp_size) + other),
                 earlier.width,
                 role == store    ? EventKind::store
                 : role == atomic ? EventKind::atomic
                                  : EventKind::load,
                 earlier.strength()};
  }
  noted.mask |= lanes;
}

}  // namespace smemlab::check

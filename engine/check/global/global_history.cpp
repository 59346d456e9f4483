#include "check/global/global_history.h"

#include <cstring>

namespace smemlab::check {
namespace {

using Crowd = Visit::Crowd;
using model::EventKind;

/// In a kernel that can release: how many unordered visits of one manner a byte keeps.
constexpr unsigned most_alike = 8;
/// How far back a visit looks for one that it continues.
constexpr std::size_t merge_reach = 4;

/// Calls `visit(first byte, ByteMask)` for each aligned piece of `width` bytes that has some of
/// `bytes`.
template <typename Visitor>
void for_each_piece(ByteMask bytes, unsigned width, Visitor&& visit) {
  while (bytes != 0) {
    const unsigned first = std::countr_zero(bytes) & ~(width - 1);
    const ByteMask piece = byte_mask(first, width);
    visit(first, piece & bytes);
    bytes &= ~piece;
  }
}

/// Returns the elements that held another value.
ByteMask store_values(const GlobalAccess& access, const Touch& touch, Page& page) {
  if (access.values == nullptr) return touch.bytes;
  if (!page.values) page.values = std::make_unique<decltype(page.values)::element_type>();
  std::uint8_t* held = page.values->data() + (touch.segment % page_size);
  const unsigned width = touch.map.width;
  ByteMask changed = 0;
  if (touch.bytes == ~ByteMask{0} && touch.map.lanes == 0 && width == 4) {  // the usual row
    const std::uint8_t* row = access.value_of(lowest_lane(touch.map.at(0)));
#pragma GCC unroll 16
    for (unsigned byte = 0; byte < segment_size; byte += 4)
      changed |= ByteMask{std::memcmp(held + byte, row + byte, 4) != 0} << byte;
    std::memcpy(held, row, segment_size);
    return changed * 15;
  }
  for_each_piece(touch.bytes, width, [&](unsigned byte, ByteMask element) {
    const std::uint8_t* value = access.value_of(lowest_lane(touch.map.at(byte)));
    const auto copy = [&](auto size) {
      if (std::memcmp(held + byte, value, size) != 0) changed |= element;
      std::memcpy(held + byte, value, size);
    };
    // With a constant size, neither is a call.
    width == 4 ? copy(std::integral_constant<std::size_t, 4>()) : copy(width);
  });
  return changed;
}

/// The bytes get another value. Of the stores that held an old one, the latest stand for all.
void outdate(Segment& segment, ByteMask changed) {
  for (std::size_t at = 0, count = segment.visits.size(); at < count; ++at) {
    Visit& visit = segment.visits[at];
    const bool stores = visit.manner.kind == EventKind::store;
    if ((visit.bytes & changed) == 0 ||
        (!visit.is_current && (!stores || visit.manner.is_atomic())))
      continue;
    Visit old = visit;
    visit.bytes &= ~changed;
    if (!stores || !old.is_current) continue;
    old.bytes &= changed;
    old.is_current = false;
    old.crowd = Crowd::none;
    (visit.bytes == 0 ? visit : segment.visits.emplace_back()) = old;
  }
}

bool are_alike(const Visit& one, const Visit& other) {
  return one.manner == other.manner && one.is_current == other.is_current;
}

void drop_empty(Segment& segment) {
  std::erase_if(segment.visits, [](const Visit& visit) { return visit.bytes == 0; });
}

}  // namespace

/// For `replaces`, a thread's own earlier access counts as ordered, whatever other lanes did.
GlobalHistory::Share GlobalHistory::unordered(const Visit& visit, const Visit& earlier,
                                              ByteMask bytes, Question question) {
  const bool same_block = earlier.block == visit.block;
  const bool same_warp = same_block && earlier.map.warp == visit.map.warp;
  if (same_block && earlier.position < order_.floor()) return {};
  if (same_warp && earlier.map == visit.map &&
      (question == Question::replaces || !several(visit.map.lanes)))
    return {};
  if (!same_warp && question == Question::replaces &&
      (!order_.has_acquired() || visit.manner.is_atomic())) {
    return {bytes};
  }
  Share share;
  for_each_piece(
      bytes, std::min(visit.map.width, earlier.map.width), [&](unsigned byte, ByteMask piece) {
        const LaneMask own = visit.map.at(byte);
        const LaneMask others =
            earlier.map.at(byte) & (same_warp && question == Question::replaces ? ~own : all_lanes);
        if (others == 0) return;
        const LaneMask lanes = order_.unordered(
            visit.map.warp, own, {earlier.block, earlier.position, others, earlier.map.warp});
        if (lanes != 0) share = {share.bytes | piece, share.lanes | lanes};
      });
  return share;
}

/// The bytes for which each lane of a load is ordered after some store of their present value.
ByteMask GlobalHistory::current_bytes(const Segment& segment, const Visit& load,
                                      std::uint64_t address) {
  const auto holds_value = [](const Visit& visit) {
    return visit.is_current && visit.manner.writes();
  };
  ByteMask stored = 0;
  ByteMask current = 0;
  for (const Visit& earlier : segment.visits) {
    const ByteMask bytes = earlier.bytes & load.bytes;
    if (bytes == 0 || !holds_value(earlier)) continue;
    stored |= bytes;
    current |= bytes & ~unordered(load, earlier, bytes, Question::races).bytes;
  }
  // Where several threads have stored one value, each lane may follow a store of its own.
  for_each_piece(stored & ~current, load.map.width, [&](unsigned byte, ByteMask piece) {
    LaneMask open = load.map.at(byte);
    for (const Visit& earlier : segment.visits) {
      if (!holds_value(earlier) || (piece & ~earlier.bytes) != 0 || earlier.block != load.block ||
          earlier.map.warp != load.map.warp)
        continue;
      if (earlier.map.width >= load.map.width) open &= ~earlier.map.at(byte);
    }
    for_each_lane(forgotten_stores_.empty() ? 0 : open, [&](unsigned lane) {
      if (forgotten_stores_[(load.map.warp * model::warp_size) + lane] == address + byte)
        open &= ~lane_bit(lane);
    });
    if (open == 0) current |= piece;
  });
  return current;
}

std::span<const Clash> GlobalHistory::add(const GlobalAccess& access, Manner manner,
                                          const Touch& touch, Page& page) {
  Segment& segment = page.segments->all[segment_in_page(touch.segment)];
  if (segment.quiet_manner == manner && (touch.bytes & ~segment.quiet) == 0) return {};
  Visit visit{touch.bytes,
              access.position,
              access.line,
              touch.map,
              static_cast<std::uint32_t>(order_.block()),
              manner};
  may_have_missed_ |= manner.writes() && (segment.lost_reads & touch.bytes) != 0;
  ByteMask changed = 0;
  if (manner.kind == EventKind::store) {
    changed = store_values(access, touch, page);
    segment.changed |= changed;
    visit.is_current = access.values != nullptr && !manner.is_atomic();
  }
  if ((segment.touched & touch.bytes) == 0) {
    append(segment, visit);
    return {};
  }
  clashes_.clear();
  segment.quiet &= ~touch.bytes;
  if (manner.kind == EventKind::load && page.values) {
    Visit reread = visit;
    reread.bytes = current_bytes(segment, visit, touch.segment);
    reread.is_current = true;
    visit.bytes &= ~reread.bytes;
    if (reread.bytes != 0) add_visit(segment, reread, touch.segment, 0);
  }
  if (visit.bytes != 0) add_visit(segment, visit, touch.segment, changed);
  return clashes_;
}

void GlobalHistory::add_visit(Segment& segment, const Visit& visit, std::uint64_t address,
                              ByteMask changed) {
  ByteMask contested = 0;
  for (const Visit& earlier : segment.visits) {
    ByteMask bytes = earlier.bytes & visit.bytes;
    if (bytes == 0 || !conflict(visit.manner, earlier.manner, false)) continue;
    contested |= bytes;
    if (visit.is_current && earlier.is_current) bytes &= changed;
    if (bytes == 0 || !conflict(visit.manner, earlier.manner, earlier.block == visit.block))
      continue;
    const Share racing = unordered(visit, earlier, bytes, Question::races);
    if (racing.bytes != 0) note(visit, earlier, racing, address);
  }
  if (changed != 0) outdate(segment, changed);
  const ByteMask forgotten =
      order_.can_release() ? remember_among_flags(segment, visit) : remember(segment, visit);

  if (visit.manner.kind == EventKind::store) {
    if (forgotten != 0) forgotten_stores_.resize(model::warp_size * model::warp_size);
    for_each_piece(forgotten, visit.map.width, [&](unsigned byte, ByteMask /*piece*/) {
      for_each_lane(visit.map.at(byte), [&](unsigned lane) {
        forgotten_stores_[(visit.map.warp * model::warp_size) + lane] = address + byte;
      });
    });
    return;
  }
  if (!(std::exchange(segment.quiet_manner, visit.manner) == visit.manner)) segment.quiet = 0;
  ByteMask crowded = order_.can_release() ? forgotten : 0;
  for (const Visit& earlier : segment.visits) {
    if (earlier.crowd == Crowd::blocks && earlier.manner == visit.manner) crowded |= earlier.bytes;
  }
  segment.quiet |= crowded & visit.bytes & ~contested;
}

void GlobalHistory::note(const Visit& visit, const Visit& earlier, Share racing,
                         std::uint64_t address) {
  const auto line = static_cast<LineId>(earlier.line);
  auto clash = std::ranges::find(clashes_, line, &Clash::line);
  if (clash == clashes_.end()) clash = clashes_.insert(clash, {.line = line});
  const bool same_block = earlier.block == visit.block;
  const bool same_warp = same_block && earlier.map.warp == visit.map.warp;
  clash->with_load |= earlier.manner.kind == EventKind::load;
  clash->with_store |= earlier.manner.kind == EventKind::store;
  clash->across_warps |= !same_warp;
  clash->across_blocks |= !same_block;
  for (const Visit* each : {&earlier, &visit})
    clash->with_crowd |= each->manner.kind == EventKind::store && several(each->map.lanes);
  if (lowest_lane(racing.lanes) < lowest_lane(clash->racing.mask)) {
    const unsigned byte = std::countr_zero(racing.bytes);
    LaneMask others = earlier.map.at(byte);
    if (same_warp)
      others &= ~order_.warp(visit.map.warp)
                     .preceding(lane_bit(lowest_lane(racing.lanes)), earlier.position);
    clash->racing.met = {
        earlier.position,
        {model::no_id, static_cast<std::int64_t>(address + (byte & ~(earlier.map.width - 1U)))},
        line,
        static_cast<std::uint16_t>((earlier.map.warp * model::warp_size) + lowest_lane(others)),
        earlier.map.width,
        earlier.manner.kind,
        earlier.manner.strength,
        model::Space::global,
        same_block ? std::nullopt : std::optional(earlier.block)};
  }
  clash->racing.mask |= racing.lanes;
}

/// Returns the bytes for which earlier visits stand.
ByteMask GlobalHistory::remember(Segment& segment, Visit visit) {
  ByteMask forgotten = 0;
  for (const Visit& earlier : segment.visits) {
    const bool in_step = earlier.block == visit.block && earlier.position >= order_.floor();
    if (are_alike(visit, earlier) &&
        (earlier.crowd == Crowd::blocks || (earlier.crowd == Crowd::warps && in_step))) {
      forgotten |= earlier.bytes & visit.bytes;
    }
  }
  const ByteMask open = visit.bytes & ~forgotten;
  std::array<ByteMask, 3> bytes_in{};  // by crowd
  for (Visit& earlier : segment.visits) {
    const ByteMask bytes = earlier.bytes & open;
    if (bytes == 0 || !are_alike(visit, earlier)) continue;
    const ByteMask staying = unordered(visit, earlier, bytes, Question::replaces).bytes;
    earlier.bytes &= ~bytes | staying;
    bytes_in[earlier.block != visit.block         ? 2
             : earlier.map.warp != visit.map.warp ? 1
                                                  : 0] |= staying;
  }
  drop_empty(segment);
  bytes_in[1] &= ~bytes_in[2];
  bytes_in[0] = open & ~(bytes_in[1] | bytes_in[2]);
  for (const Crowd crowd : {Crowd::none, Crowd::warps, Crowd::blocks}) {
    visit.crowd = crowd;
    visit.bytes = bytes_in[static_cast<std::size_t>(crowd)];
    if (visit.bytes != 0) append(segment, visit);
  }
  return forgotten;
}

ByteMask GlobalHistory::remember_among_flags(Segment& segment, Visit visit) {
  std::array<ByteMask, most_alike> kept{};  // the bytes that have more than so many visits
  for (Visit& earlier : segment.visits) {
    const ByteMask bytes = earlier.bytes & visit.bytes;
    if (bytes == 0 || !are_alike(visit, earlier)) continue;
    const ByteMask staying = unordered(visit, earlier, bytes, Question::replaces).bytes;
    earlier.bytes &= ~bytes | staying;
    for (std::size_t count = most_alike - 1; count > 0; --count)
      kept[count] |= kept[count - 1] & staying;
    kept[0] |= staying;
  }
  drop_empty(segment);
  if (visit.manner == Manner{}) segment.lost_reads |= kept.back();
  visit.bytes &= ~kept.back();
  if (visit.bytes != 0) append(segment, visit);
  return kept.back();
}

void GlobalHistory::append(Segment& segment, const Visit& visit) {
  segment.touched |= visit.bytes;
  for (Visit& earlier :
       std::span(segment.visits).last(std::min(segment.visits.size(), merge_reach))) {
    if (earlier.map == visit.map && earlier.block == visit.block && earlier.line == visit.line &&
        earlier.crowd == visit.crowd && are_alike(visit, earlier) &&
        order_.is_same_stretch(visit.map.warp, earlier.position)) {
      earlier.bytes |= visit.bytes;
      return;
    }
  }
  segment.visits.push_back(visit);
}

}  // namespace smemlab::check

#include "check/footprint.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/vectors.h"

namespace smemlab::check {
namespace {

using model::MemoryAddress;

/// Whether each address lies as far from its earlier one as the first does.
SMEMLAB_WIDE_VECTORS bool all_moved(const MemoryAddress* addresses, const MemoryAddress* earlier,
                                    unsigned count) {
  const auto distance = [&](unsigned rank) {
    std::array<std::uint64_t, 2> bits;
    std::memcpy(bits.data(), &addresses[rank], sizeof bits[0]);
    std::memcpy(&bits[1], &earlier[rank], sizeof bits[1]);
    return bits[0] - bits[1];
  };
  const std::uint64_t first = distance(0);
  if (distance(count - 1) != first) return false;
  std::uint64_t differs = 0;
  if (count == model::warp_size) {  // which vectorises
    for (unsigned rank = 0; rank < model::warp_size; ++rank) differs |= distance(rank) ^ first;
  } else {
    for (unsigned rank = 0; rank < count; ++rank) differs |= distance(rank) ^ first;
  }
  return differs == 0;
}

/// An address's bits sort by offset, and differ in the low ones if origin or alignment does.
struct Spread {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t differences = 0;
};

SMEMLAB_WIDE_VECTORS Spread spread_of(const MemoryAddress* addresses, unsigned count) {
  const auto first = std::bit_cast<std::int64_t>(addresses[0]);
  const auto over = [&](auto length) {
    Spread spread{first, first};
    for (unsigned rank = 0; rank < length; ++rank) {
      std::int64_t bits = 0;
      std::memcpy(&bits, &addresses[rank], sizeof bits);
      spread = {std::min(spread.low, bits), std::max(spread.high, bits),
                spread.differences | (bits ^ first)};
    }
    return spread;
  };
  // A constant length vectorises.
  return count == model::warp_size ? over(std::integral_constant<unsigned, model::warp_size>())
                                   : over(count);
}

/// One spot for each sound lane, of an access whose lanes may go anywhere.
void sort_lanes(Footprint& footprint, const model::Event& event, const MemoryAddress* addresses,
                const LaunchFacts& facts) {
  footprint.count = 0;
  footprint.array = model::no_id;
  for_each_lane(event.lanes, [&](unsigned lane) {
    const MemoryAddress address = *addresses++;
    const std::int64_t offset = address.offset();
    if (!facts.extent(address.origin()).holds(offset, offset + event.width)) {
      footprint.outside |= lane_bit(lane);
    } else if (offset % event.width != 0) {
      footprint.misaligned |= lane_bit(lane);
    } else {
      footprint.spots[footprint.count++] = {static_cast<std::uint32_t>(offset), lane_bit(lane),
                                            facts.attributed(address).origin()};
    }
  });
}

}  // namespace

void Footprints::begin_block(const LaunchFacts& facts) {
  if (std::exchange(launch_, facts.serial) == facts.serial) return;
  for (Memo& memo : memos_) memo.event.lanes = 0;
}

void Footprints::renew(Memo& memo, const model::Activity& activity, const model::Event& event,
                       const LaunchFacts& facts) {
  const MemoryAddress* addresses = activity.addresses_of(event, room_);
  memo.pattern = event.is_regular ? std::optional(activity.pattern(event)) : std::nullopt;
  if (!shift(memo, event, addresses[0]) ||
      !all_moved(addresses, memo.addresses.data(), lane_count(event.lanes)))
    build(memo, event, addresses, facts);
}

void Footprints::build(Memo& memo, const model::Event& event, const MemoryAddress* addresses,
                       const LaunchFacts& facts) {
  Footprint& footprint = memo.footprint;
  const model::Id array = facts.attributed(addresses[0]).origin();
  const unsigned count = lane_count(event.lanes);
  const auto [low, high, differences] = spread_of(addresses, count);
  LaneMask rest = event.lanes;
  for (unsigned rank = 0; rank < count; ++rank, rest &= rest - 1) {
    footprint.spots[rank] = {static_cast<std::uint32_t>(addresses[rank].offset()),
                             rest & (~rest + 1), array};
  }
  const auto varying = std::bit_cast<MemoryAddress>(differences);
  const Extent span{std::bit_cast<MemoryAddress>(low).offset(),
                    std::bit_cast<MemoryAddress>(high).offset() + event.width};

  footprint.outside = footprint.misaligned = footprint.shift = 0;
  memo.event = event;
  if (varying.origin() == MemoryAddress().origin() &&
      ((span.begin | varying.offset()) & (event.width - 1)) == 0 &&
      facts.extent(array).holds(span.begin, span.end)) {
    footprint.array = array;
    footprint.count = count;
    memo.shifts = {facts.extent(array).begin - span.begin, facts.extent(array).end - span.end};
    if (!facts.has(array)) memo.event.lanes = 0;
    std::memcpy(memo.addresses.data(), addresses, count * sizeof *addresses);
  } else {
    memo.event.lanes = 0;
    sort_lanes(footprint, event, addresses, facts);
  }
  if (event.kind != model::EventKind::atomic) {
    group(footprint, event.width, facts.launch.shared_bytes);
  }
  footprint.cost =
      model::bank_cost(std::span(footprint.spots).first(footprint.count), event.kind, event.width);
}

/// Merges spots of one address, with no branch that depends on the addresses.
void Footprints::group(Footprint& footprint, unsigned width, std::uint32_t shared_bytes) {
  const int scale = std::countr_zero(width);
  if (lanes_at_.size() < (shared_bytes >> scale)) lanes_at_.resize(shared_bytes >> scale);
  LaneMask* lanes_at = lanes_at_.data();
  const auto single_lanes = std::span(footprint.spots).first(footprint.count);
  for (const model::Spot& spot : single_lanes) lanes_at[spot.offset >> scale] |= spot.lanes;
  unsigned count = 0;
  for (model::Spot spot : single_lanes) {
    spot.lanes = std::exchange(lanes_at[spot.offset >> scale], 0);
    footprint.spots[count] = spot;
    count += spot.lanes != 0 ? 1 : 0;
  }
  footprint.count = count;
}

}  // namespace smemlab::check

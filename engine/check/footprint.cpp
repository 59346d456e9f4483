#include "check/footprint.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/vectors.h"

namespace smemlab::check {
namespace {

/// Whether each of a whole warp's addresses lies `distance` from its earlier one.
SMEMLAB_WIDE_VECTORS bool all_moved(const model::MemoryAddress* addresses,
                                    const std::uint64_t* earlier, std::uint64_t distance) {
  std::uint64_t differs = 0;
  for (unsigned rank = 0; rank < model::warp_size; ++rank) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &addresses[rank], sizeof bits);
    differs |= (bits - earlier[rank]) ^ distance;
  }
  return differs == 0;
}

using model::MemoryAddress;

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

const Footprint& Footprints::of(const model::Activity& activity, const model::Event& event,
                                const LaunchFacts& facts) {
  Memo& memo = memos_[event.site % memos_.size()];
  const MemoryAddress* addresses = activity.addresses.data() + event.first_address;
  if (!shift(memo, event, addresses, facts)) build(memo, event, addresses, facts);
  return memo.footprint;
}

bool Footprints::shift(Memo& memo, const model::Event& event, const MemoryAddress* addresses,
                       const LaunchFacts& facts) {
  if (memo.event.lanes != event.lanes || memo.event.width != event.width ||
      memo.event.kind != event.kind) {
    return false;
  }
  const auto first = std::bit_cast<MemoryAddress>(memo.addresses[0]);
  const std::int64_t by = addresses[0].offset() - first.offset();
  // Whole words only: moving by less could change which lanes share a bank.
  if (addresses[0].origin() != first.origin() || (by & ((event.width - 1) | 3)) != 0) return false;

  const std::uint64_t access = std::bit_cast<std::uint64_t>(addresses[0]) - memo.addresses[0];
  const auto difference = [&](unsigned rank) {
    return (std::bit_cast<std::uint64_t>(addresses[rank]) - memo.addresses[rank]) ^ access;
  };
  const unsigned count = lane_count(event.lanes);
  std::uint64_t differs = difference(count - 1);
  if (differs != 0) return false;
  if (count == model::warp_size) {
    if (!all_moved(addresses, memo.addresses.data(), access)) return false;
  } else {
    for (unsigned rank = 0; rank < count; ++rank) differs |= difference(rank);
  }
  memo.footprint.shift = static_cast<std::uint32_t>(by);
  return differs == 0 && facts.has(memo.footprint.array) &&
         facts.extent(memo.footprint.array).holds(memo.span.begin + by, memo.span.end + by);
}

void Footprints::build(Memo& memo, const model::Event& event, const MemoryAddress* addresses,
                       const LaunchFacts& facts) {
  Footprint& footprint = memo.footprint;
  const model::Id array = facts.attributed(addresses[0]).origin();
  // An address's bits sort by offset, and differ in the low ones if origin or alignment does.
  const auto first = std::bit_cast<std::int64_t>(addresses[0]);
  std::int64_t low = first;
  std::int64_t high = first;
  std::int64_t differences = 0;
  unsigned count = 0;
  for (LaneMask rest = event.lanes; rest != 0; rest &= rest - 1, ++count) {
    const auto bits = std::bit_cast<std::int64_t>(addresses[count]);
    low = std::min(low, bits);
    high = std::max(high, bits);
    differences |= bits ^ first;
    footprint.spots[count] = {static_cast<std::uint32_t>(addresses[count].offset()),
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
    memo.span = span;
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

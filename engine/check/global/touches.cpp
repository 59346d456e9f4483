#include "check/global/touches.h"

#include <cstring>

namespace smemlab::check {

LaneMask Touch::lanes_at(ByteMask some) const {
  if (map.lanes != 0) return map.lanes;
  LaneMask lanes = 0;
  for (some &= bytes; some != 0; some &= some - 1) lanes |= map.at(std::countr_zero(some));
  return lanes;
}

Traffic traffic_of(std::span<const Touch> touches) {
  struct Bytes {
    std::uint64_t segment;
    ByteMask mask;
  };
  std::array<Bytes, model::warp_size> all;
  const std::span segments = std::span(all).first(touches.size());
  std::ranges::transform(touches, segments.begin(),
                         [](const Touch& touch) { return Bytes{touch.segment, touch.bytes}; });
  if (!std::ranges::is_sorted(segments, {}, &Bytes::segment))
    std::ranges::sort(segments, {}, &Bytes::segment);
  Traffic traffic;
  ByteMask bytes = 0;
  for (std::size_t at = 0; at < segments.size(); ++at) {
    bytes |= segments[at].mask;
    if (at + 1 < segments.size() && segments[at + 1].segment == segments[at].segment) continue;
    traffic.sectors +=
        (static_cast<std::uint32_t>(bytes) != 0 ? 1 : 0) + (bytes >> sector_size != 0 ? 1 : 0);
    traffic.bytes += std::popcount(std::exchange(bytes, 0));
  }
  return traffic;
}

Part GlobalAccess::part(const Touch& touch, unsigned byte, LaneMask lanes) const {
  return {.event = position,
          .address = {model::no_id,
                      static_cast<std::int64_t>(touch.segment + (byte & ~(event.width - 1U)))},
          .line = line,
          .thread = static_cast<std::uint16_t>((event.warp * model::warp_size) +
                                               lowest_lane(touch.map.at(byte) & lanes)),
          .width = event.width,
          .kind = event.kind,
          .space = model::Space::global};
}

/// The usual case: a whole warp goes along a row, or each half or quarter of it does, as in a tile.
bool TouchFinder::find_rows(const model::Event& event, const model::MemoryAddress* addresses,
                            Region* region) {
  if (event.lanes != all_lanes || region == nullptr || region->is_constant) return false;
  const unsigned width = event.width;
  const auto follows = [&](unsigned lane) {
    return addresses[lane].global() == addresses[lane - 1].global() + width;
  };
  const unsigned length = !follows(8) ? 8 : !follows(16) ? 16 : model::warp_size;
  bool in_rows = true;
  for (unsigned start = 0; start < model::warp_size && in_rows; start += length) {
    const std::uint64_t first = addresses[start].global();
    in_rows = (first & (width - 1)) == 0 && region->holds(first, length * width);
    for (unsigned lane = start + 1; lane < start + length; ++lane) in_rows &= follows(lane);
  }
  for (unsigned start = 0; start < model::warp_size && in_rows; start += length) {
    const std::uint64_t first = addresses[start].global();
    for_each_segment(first, length * width, [&](std::uint64_t segment, ByteMask bytes) {
      touches_[count_++] = {region,
                            segment,
                            bytes,
                            {0, static_cast<std::int16_t>(first - segment - (start * width)),
                             event.width, event.warp}};
    });
  }
  return in_rows;
}

void TouchFinder::add_lane(const GlobalAccess& access, Region& region, std::uint64_t address,
                           unsigned lane) {
  const model::Event& event = access.event;
  const unsigned byte = address % segment_size;
  const ByteMask bytes = byte_mask(byte, event.width);
  if (count_ != 0 && touches_[count_ - 1].segment == address - byte &&
      touches_[count_ - 1].region == &region) {
    Touch& last = touches_[count_ - 1];
    const auto lane_0 = static_cast<std::int16_t>(byte - (lane * event.width));
    const bool follows =
        last.map.lanes == 0
            ? last.map.lane_0 == lane_0
            : !several(last.map.lanes) &&
                  last.first_byte() + ((lane - lowest_lane(last.map.lanes)) * event.width) == byte;
    if (follows) {
      last.bytes |= bytes;
      last.map = {0, lane_0, event.width, event.warp};
      return;
    }
    // Lanes that store different values to one element race, so they stay apart.
    if (last.bytes == bytes &&
        (event.kind != model::EventKind::store ||
         (access.values != nullptr &&
          std::memcmp(access.value_of(lane), access.value_of(lowest_lane(last.map.lanes)),
                      event.width) == 0))) {
      last.map.lanes |= lane_bit(lane);
      return;
    }
  }
  touches_[count_++] = {
      &region, address - byte, bytes, {lane_bit(lane), 0, event.width, event.warp}};
}

void TouchFinder::add_stray(const GlobalAccess& access, const Region* region, std::uint64_t address,
                            unsigned lane, const LaunchFacts& facts) {
  if (region == nullptr && facts.traits.has_own_memory) {
    facts.regions.met_unknown_memory.store(true, std::memory_order_relaxed);
    return;
  }
  const model::Event& event = access.event;
  const std::uint64_t start = region == nullptr ? 0 : region->start;
  strays_.push_back({.site = event.site,
                     .path = event.path,
                     .position = access.position + 1,
                     .thread = (event.warp * model::warp_size) + lane,
                     .writes = event.kind != model::EventKind::load,
                     .misaligned = region != nullptr && region->holds(address, event.width),
                     .width = event.width,
                     .start = start,
                     .size = region == nullptr ? 0 : region->size,
                     .offset = static_cast<std::int64_t>(address - start)});
}

GlobalAccess TouchFinder::find(const model::Activity& activity, const model::Event& event,
                               model::Position position, LineId line, const LaunchFacts& facts) {
  const bool has_values = event.has_values && event.kind == model::EventKind::store;
  GlobalAccess access{
      event, position, line, {}, has_values ? activity.values.data() + event.first_value : nullptr};
  const model::MemoryAddress* addresses = activity.addresses.data() + event.first_address;
  Recent& recent = recent_[event.site % recent_.size()];
  if (recent.site != event.site || recent.path != event.path)
    recent = {facts.regions.around(addresses->global()), event.site, event.path};
  Region*& region = recent.region;
  changed_region_ = false;
  count_ = 0;
  strays_.clear();
  if (!find_rows(event, addresses, region)) {
    for_each_lane(event.lanes, [&](unsigned lane) {
      const std::uint64_t address = addresses++->global();
      if (address == 0) return;  // the simulator tells of the lanes that it refused
      if (region == nullptr || !region->holds(address, event.width)) {
        const Region* before = std::exchange(region, facts.regions.around(address));
        changed_region_ |= before != nullptr && region != nullptr && region != before &&
                           before->guard != 0 && before->kind == model::Allocation::Kind::device;
      }
      if (region == nullptr || !region->holds(address, event.width) ||
          (address & (event.width - 1)) != 0) {
        add_stray(access, region, address, lane, facts);
      } else if (!region->is_constant) {
        add_lane(access, *region, address, lane);
      }
    });
  }
  access.touches = std::span(touches_).first(count_);
  access.traffic = traffic_of(access.touches);
  return access;
}

}  // namespace smemlab::check

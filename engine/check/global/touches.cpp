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
  const auto of_sorted = [](std::span<const Touch> sorted) {
    Traffic traffic;
    ByteMask bytes = 0;
    for (std::size_t at = 0; at < sorted.size(); ++at) {
      bytes |= sorted[at].bytes;
      if (at + 1 < sorted.size() && sorted[at + 1].segment == sorted[at].segment) continue;
      traffic.sectors +=
          (static_cast<std::uint32_t>(bytes) != 0 ? 1 : 0) + (bytes >> sector_size != 0 ? 1 : 0);
      traffic.bytes += std::popcount(std::exchange(bytes, 0));
    }
    return traffic;
  };
  if (std::ranges::is_sorted(touches, {}, &Touch::segment)) return of_sorted(touches);
  std::array<Touch, model::warp_size> all;
  const std::span sorted(all.begin(), std::ranges::copy(touches, all.begin()).out);
  std::ranges::sort(sorted, {}, &Touch::segment);
  return of_sorted(sorted);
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

/// The usual cases: a whole warp goes along a row or reads one element, or each part of it does, as
/// in a tile.
bool TouchFinder::find_rows(const model::Event& event, std::uint64_t first, model::Pattern pattern,
                            Region& region) {
  const unsigned width = event.width;
  const auto [low, high] = pattern.range();
  const bool is_one_element = pattern.along() == 0 && event.kind == model::EventKind::load;
  if ((pattern.along() != width && !is_one_element) || !pattern.is_aligned(width) ||
      (first & (width - 1)) != 0 || region.is_constant ||
      !region.holds(first + low, high - low + width))
    return false;
  const unsigned length = pattern.row_length();
  for (unsigned lane = 0; lane < model::warp_size; lane += length, first += pattern.across()) {
    if (is_one_element) {
      const unsigned byte = first % segment_size;
      touches_[count_++] = {
          &region,
          first - byte,
          byte_mask(byte, width),
          {all_lanes >> (model::warp_size - length) << lane, 0, event.width, event.warp}};
      continue;
    }
    for_each_segment(first, length * width, [&](std::uint64_t segment, ByteMask bytes) {
      Touch& touch = touches_[count_++];
      touch.region = &region;
      touch.segment = segment;
      touch.bytes = bytes;
      touch.map = {0, static_cast<std::int16_t>(first - segment - (lane * width)), event.width,
                   event.warp};
    });
  }
  return true;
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
  const std::uint64_t first = activity.addresses[event.first_address].global();
  Recent& recent = recent_[event.site % recent_.size()];
  if (recent.site != event.site || recent.path != event.path)
    recent = {facts.regions.around(first), event.site, event.path};
  Region*& region = recent.region;
  changed_region_ = false;
  count_ = 0;
  strays_.clear();
  if (!event.is_regular || region == nullptr ||
      !find_rows(event, first, activity.pattern(event), *region)) {
    const model::MemoryAddress* addresses = activity.addresses_of(event, room_);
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

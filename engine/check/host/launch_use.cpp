#include "check/host/launch_use.h"

#include <algorithm>
#include <bit>

namespace smemlab::check {
namespace {

void add_writers(std::uint64_t address, const Segment& segment,
                 std::vector<LaunchUse::Writer>& writers) {
  std::array<std::uint32_t, segment_size> blocks{};
  ByteMask written = 0;
  for (const Visit& visit : segment.visits) {
    if (!visit.manner.writes()) continue;
    for (ByteMask rest = visit.bytes; rest != 0; rest &= rest - 1) {
      const unsigned byte = std::countr_zero(rest);
      const bool is_contested = ((written >> byte) & 1) != 0 && blocks[byte] != visit.block;
      blocks[byte] = is_contested || visit.crowd == Visit::Crowd::blocks
                         ? LaunchUse::Writer::several
                         : visit.block;
    }
    written |= visit.bytes;
  }
  for (; written != 0; written &= written - 1) {
    const unsigned byte = std::countr_zero(written);
    if (writers.empty() || writers.back().block != blocks[byte] ||
        writers.back().address + writers.back().size != address + byte ||
        writers.back().size == UINT32_MAX)
      writers.push_back({address + byte, 0, blocks[byte]});
    ++writers.back().size;
  }
}

}  // namespace

void LaunchUse::add(std::uint64_t page_address, std::span<const Segment> segments,
                    std::span<const PendingUse> other_reads) {
  Reads reads{page_address};
  for (const PendingUse& each : other_reads) {
    for (std::size_t at = 0; at < each.bytes.size(); ++at) reads.bytes[at] |= each.bytes[at];
  }
  for (std::size_t at = 0; at < segments.size(); ++at) {
    for (const Visit& visit : segments[at].visits) {
      if (visit.manner.kind == model::EventKind::load) reads.bytes[at] |= visit.bytes;
    }
    add_writers(page_address + (at * segment_size), segments[at], writers);
  }
  if (reads.bytes != PageMask{}) pages.push_back(reads);
}

const LaunchUse::Writer* LaunchUse::writer_of(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(writers, address, {}, &Writer::address);
  if (after == writers.begin()) return nullptr;
  const Writer& writer = *(after - 1);
  return address - writer.address < writer.size ? &writer : nullptr;
}

}  // namespace smemlab::check

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace smemlab::replay {

/// Bytes counted from the start of a block's shared memory, possibly outside it.
struct ByteRange {
  std::int64_t offset = 0;
  std::uint32_t size = 0;

  [[nodiscard]] std::int64_t end() const { return offset + size; }
  [[nodiscard]] bool contains(std::int64_t byte) const { return byte >= offset && byte < end(); }
  [[nodiscard]] bool overlaps(ByteRange other) const {
    return offset < other.end() && other.offset < end();
  }
  bool operator==(const ByteRange&) const = default;
};

/// The same bytes as ranges that are ordered and don't touch.
std::vector<ByteRange> merged(std::vector<ByteRange> ranges);

/// Whether any of the ranges, which `merged` has made, overlaps `range`.
bool overlaps(std::span<const ByteRange> ranges, ByteRange range);

}  // namespace smemlab::replay

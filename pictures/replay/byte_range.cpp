#include "replay/byte_range.h"

#include <algorithm>

namespace smemlab::replay {

std::vector<ByteRange> merged(std::vector<ByteRange> ranges) {
  std::ranges::sort(ranges, {}, &ByteRange::offset);
  std::vector<ByteRange> result;
  for (const ByteRange range : ranges) {
    if (result.empty() || range.offset > result.back().end()) {
      result.push_back(range);
    } else if (range.end() > result.back().end()) {
      result.back().size = static_cast<std::uint32_t>(range.end() - result.back().offset);
    }
  }
  return result;
}

bool overlaps(std::span<const ByteRange> ranges, ByteRange range) {
  const auto next = std::ranges::upper_bound(ranges, range.offset, {}, &ByteRange::end);
  return next != ranges.end() && next->overlaps(range);
}

}  // namespace smemlab::replay

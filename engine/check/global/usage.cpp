#include "check/global/usage.h"

#include <algorithm>

namespace smemlab::check {

void Ranges::add(std::uint64_t start, std::uint64_t size) {
  std::uint64_t end = start + size;
  auto next = ends_.upper_bound(start);
  if (next != ends_.begin() && std::prev(next)->second >= start) --next;
  for (; next != ends_.end() && next->first <= end; next = ends_.erase(next)) {
    start = std::min(start, next->first);
    end = std::max(end, next->second);
    bytes_ -= next->second - next->first;
  }
  ends_.emplace_hint(next, start, end);
  bytes_ += end - start;
}

bool Ranges::holds(std::uint64_t start, std::uint64_t size) const {
  const auto after = ends_.upper_bound(start);
  return after != ends_.begin() && std::prev(after)->second >= start + size;
}

ByteMask Ranges::in_segment(std::uint64_t segment) const {
  ByteMask bytes = 0;
  auto next = ends_.upper_bound(segment);
  if (next != ends_.begin()) --next;
  for (; next != ends_.end() && next->first < segment + segment_size; ++next) {
    const std::uint64_t first = std::max(next->first, segment);
    const std::uint64_t end = std::min(next->second, segment + segment_size);
    if (first < end) bytes |= byte_mask(first - segment, end - first);
  }
  return bytes;
}

}  // namespace smemlab::check

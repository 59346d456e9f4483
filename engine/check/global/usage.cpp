#include "check/global/usage.h"

#include <algorithm>

#include "check/global/regions.h"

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

PageMask Ranges::in_page(std::uint64_t page) const {
  PageMask bytes{};
  auto next = ends_.upper_bound(page);
  if (next != ends_.begin()) --next;
  for (; next != ends_.end() && next->first < page + page_size; ++next) {
    const std::uint64_t first = std::max(next->first, page);
    const std::uint64_t end = std::max(first, std::min(next->second, page + page_size));
    for_each_page(first, end - first, [&](std::uint64_t /*page*/, const PageMask& some) {
      for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] |= some[at];
    });
  }
  return bytes;
}

}  // namespace smemlab::check

#include "runtime/core/memory_copies.h"

#include <algorithm>

namespace smemlab::runtime {
namespace {

using device::SavedPage;

static_assert(SavedPage::size == check::page_size);

constexpr std::uint64_t bytes_read_at_once = 64 * SavedPage::size;
constexpr std::uint64_t cost_of_a_read = 2 * SavedPage::size;
constexpr std::uint64_t cost_of_a_shared_page = 64;

}  // namespace

// The host changes mapped memory unseen, and the runtime itself some variables.
bool MemoryCopies::is_current(const check::Region& region) const {
  const auto copy = latest_.find(region.start);
  return region.kind == Allocation::Kind::device && copy != latest_.end() &&
         copy->second.version == region.version;
}

std::uint64_t MemoryCopies::cost(const check::Region& region) const {
  return is_current(region) ? region.pages.size() * cost_of_a_shared_page
                            : region.size + cost_of_a_read;
}

device::SavedRegion MemoryCopies::take(const check::Region& region) {
  device::SavedRegion saved{region.kind, region.start, region.size, region.is_constant,
                            region.is_variable};
  for (const check::Handle& handle : region.handles)
    saved.names.push_back({handle.name, handle.type, handle.address});
  if (is_current(region)) {
    saved.pages = latest_[region.start].pages;
    return saved;
  }
  Copy copy = std::move(latest_[region.start]);
  latest_.erase(region.start);
  piece_.clear();
  std::uint64_t piece_start = 0;
  saved.for_each_page([&](auto index, auto first, auto end, auto offset) {
    if (offset + end - first > piece_start + piece_.size()) {
      piece_start = offset;
      piece_.resize(std::min(bytes_read_at_once, region.size - offset));
      memory_.read(region.start + offset, piece_);
    }
    SavedPage page;
    std::copy_n(&piece_[offset - piece_start], end - first, &page.bytes[first]);
    if (region.all_written) {
      page.written.fill(~std::uint64_t{0});
    } else if (region.pages[index]) {
      page.written = region.pages[index]->written;
    }
    auto before = index < copy.pages.size() ? std::move(copy.pages[index]) : nullptr;
    // Not `make_shared`, whose bytes would last as long as any weak pointer.
    saved.pages.push_back(before && *before == page ? std::move(before)
                                                    : std::make_unique<const SavedPage>(page));
  });
  latest_[region.start] = {region.version, saved.pages};
  return saved;
}

void MemoryCopies::keep_only(const device::SavedMemory& wanted) {
  std::erase_if(latest_, [&](const auto& entry) {
    return !std::ranges::binary_search(wanted, entry.first, {}, &device::SavedRegion::start);
  });
}

}  // namespace smemlab::runtime

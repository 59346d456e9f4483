#include "replay/strays.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace smemlab::replay {
namespace {

std::int64_t offset_of(const Stray& stray) { return stray.address.offset(); }

}  // namespace

std::vector<Stray> find_strays(const model::Activity& activity, const model::Launch& launch) {
  constexpr std::size_t most = 1 << 16;
  std::vector<Stray> strays;
  std::unordered_set<std::uint64_t> seen;
  const ByteRange allocation{0, launch.shared_bytes};
  model::Id origin = model::no_id;
  ByteRange bounds = allocation;
  for (model::Position index = 0; index < activity.end(); ++index) {
    const model::Event& event = activity.events[index];
    if (!event.is_shared_access()) continue;
    activity.for_each_access(event, [&](const model::Access& access) {
      if (access.address.origin() != origin) {
        origin = access.address.origin();
        const model::Placement* placement = launch.placement(origin);
        bounds = placement != nullptr ? ByteRange{placement->offset, placement->size} : allocation;
      }
      const std::int64_t offset = access.address.offset();
      const bool inside = offset >= bounds.offset && offset + event.width <= bounds.end();
      if (inside && (offset & (event.width - 1)) == 0) return;
      if (strays.size() == most) return;
      if (!seen.insert(std::bit_cast<std::uint64_t>(access.address)).second) return;
      const Point first{index + 1, access.thread % model::warp_size};
      strays.push_back({access.address, first, event.width, inside});
    });
  }
  std::ranges::stable_sort(strays, {}, offset_of);
  return strays;
}

std::vector<Stray> strays_at(std::span<const Stray> strays, ByteRange range) {
  constexpr std::int64_t widest = 16;
  std::vector<Stray> found;
  auto stray = std::ranges::upper_bound(strays, range.offset - widest, {}, offset_of);
  for (; stray != strays.end() && offset_of(*stray) < range.end(); ++stray) {
    if (stray->range().overlaps(range)) found.push_back(*stray);
  }
  return found;
}

}  // namespace smemlab::replay

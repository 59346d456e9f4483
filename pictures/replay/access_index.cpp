#include "replay/access_index.h"

#include <algorithm>
#include <bit>

namespace smemlab::replay {

AccessIndex::AccessIndex(const model::Activity& activity, std::uint32_t shared_bytes)
    : activity_(activity) {
  for (std::uint32_t index = 0; index < activity.end(); ++index) {
    const model::Event& event = activity.events[index];
    if (!event.is_shared_access()) continue;
    const int shift = std::countr_zero(event.width);
    std::vector<Events>& places = aligned_[shift];
    places.resize(shared_bytes >> shift);
    activity.for_each_access(event, [&](const model::Access& access) {
      const std::int64_t offset = access.address.offset();
      Events& events =
          model::takes_place(offset, event.width, shared_bytes) ? places[offset >> shift] : wild_;
      if (events.empty() || events.back() != index) events.push_back(index);
    });
  }
}

std::vector<std::uint32_t> AccessIndex::events_at(ByteRange bytes) const {
  Events found;
  for (const std::uint32_t index : wild_) {
    const model::Event& event = activity_.events[index];
    bool overlaps = false;
    activity_.for_each_access(event, [&](const model::Access& access) {
      overlaps = overlaps || bytes.overlaps({access.address.offset(), event.width});
    });
    if (overlaps) found.push_back(index);
  }
  for (std::size_t shift = 0; shift < aligned_.size(); ++shift) {
    const std::int64_t last =
        std::min<std::int64_t>((bytes.end() - 1) >> shift, std::ssize(aligned_[shift]) - 1);
    for (std::int64_t place = std::max<std::int64_t>(bytes.offset, 0) >> shift; place <= last;
         ++place) {
      const Events& more = aligned_[shift][place];
      const auto added = found.insert(found.end(), more.begin(), more.end());
      std::inplace_merge(found.begin(), added, found.end());
    }
  }
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace smemlab::replay

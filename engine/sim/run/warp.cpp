#include "sim/run/warp.h"

#include <algorithm>
#include <bit>
#include <compare>
#include <ranges>

namespace smemlab::sim {
namespace {

/// A strand's place, as seen from its own frame or from a caller's.
struct Place {
  const Frame* frame = nullptr;
  const Op* op = nullptr;
  const Routine* inside = nullptr;  ///< what `op` has called

  void leave() { *this = {frame->caller, frame->call, frame->routine}; }
};

std::strong_ordering compare(const Strand& first, const Strand& second) {
  Place a{first.frame, first.op};
  Place b{second.frame, second.op};
  while (a.frame != b.frame) (a.frame->depth >= b.frame->depth ? a : b).leave();
  if (a.op != b.op) return a.op <=> b.op;
  const auto rank = [](const Place& place) { return place.inside ? place.inside->number + 1 : 0; };
  return rank(a) <=> rank(b);
}

}  // namespace

void ReadyStrands::insert(const Strand& strand) {
  auto place = strands_.end();
  for (; place != strands_.begin(); --place) {
    Strand& other = *(place - 1);
    const auto order = compare(other, strand);
    if (order > 0) break;
    if (order == 0) {
      other.lanes |= strand.lanes;
      other.yielded = other.yielded && strand.yielded;
      return;
    }
  }
  strands_.insert(place, strand);
}

Strand ReadyStrands::take(std::size_t index) {
  const Strand strand = strands_[index];
  strands_.erase(strands_.begin() + static_cast<std::ptrdiff_t>(index));
  return strand;
}

std::size_t ReadyStrands::hindmost() {
  for (std::size_t index = size(); index-- > 0;) {
    if (!strands_[index].yielded) return index;
  }
  for (Strand& strand : strands_) strand.yielded = false;
  return size() - 1;
}

const Op* ReadyStrands::next_ahead(const Strand& strand) const {
  for (const Strand& other : strands_ | std::views::reverse) {
    if (other.yielded) continue;
    Place place{other.frame, other.op};
    while (place.frame->depth > strand.frame->depth) place.leave();
    if (place.frame != strand.frame) return nullptr;
    return place.inside != nullptr ? place.op + 1 : place.op;
  }
  return nullptr;
}

void Stacks::grow(std::size_t bytes) {
  // With a power of two, the lanes' copies of a variable would compete for one set of the cache.
  const std::size_t stride = std::bit_ceil(std::max<std::size_t>(bytes, 64)) | 64;
  std::vector<std::uint8_t> grown(stride * warp_size);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    std::copy_n(of(lane), stride_, grown.data() + (lane * stride));
  }
  bytes_ = std::move(grown);
  stride_ = stride;
}

}  // namespace smemlab::sim

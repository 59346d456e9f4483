#include <array>
#include <cstring>

#include "model/activity.h"
#include "support/vectors.h"

namespace smemlab::model {

SMEMLAB_WIDE_VECTORS void Activity::add_addresses(const MemoryAddress* first, unsigned count) {
  if (count != warp_size) {
    addresses.insert(addresses.end(), first, first + count);
    return;
  }
  // From a local of known size, the copy takes a few vector moves and no loop.
  std::array<MemoryAddress, warp_size> whole;
  std::memcpy(whole.data(), first, sizeof whole);
  addresses.insert(addresses.end(), whole.begin(), whole.end());
}

SMEMLAB_WIDE_VECTORS const MemoryAddress* Activity::addresses_of(const Event& event,
                                                                 WarpAddresses& room) const {
  if (!event.is_regular) return addresses.data() + event.first_address;
  const MemoryAddress first = addresses[event.first_address];
  const Pattern steps = pattern(event);
  for (unsigned lane = 0; lane < warp_size; ++lane) room[lane] = first.moved(steps.at(lane));
  return room.data();
}

}  // namespace smemlab::model

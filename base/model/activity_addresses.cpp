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

}  // namespace smemlab::model

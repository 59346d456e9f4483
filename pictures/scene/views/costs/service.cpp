#include "scene/views/costs/service.h"

#include <algorithm>

namespace smemlab::scene {

using model::LaneMask;
using model::Position;

Service serve(const replay::Side& side, Position position) {
  const model::Activity& activity = side.block()->activity;
  const model::Event& event = activity.events[position - 1];
  Service service{position, model::wavefronts(activity, event, side.launch()->shared_bytes)};
  const std::vector<LaneMask>& turns = service.wavefronts.lanes;
  service.served.resize(turns.size());
  // A wide access is served a half or a quarter of the warp at a time, and that is no delay.
  const std::size_t needed = std::max<std::size_t>(turns.size() - service.wavefronts.conflicts, 1);
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    service.lanes |= turns[turn];
    if (turn >= needed) service.delayed |= turns[turn];
    activity.for_each_access(event, [&](const model::Access& access) {
      if (!replay::has_thread(turns[turn], access.thread)) return;
      const unsigned lane = access.thread % model::warp_size;
      service.first_bank[lane] = model::bank_of(access.address.offset());
      for (unsigned byte = 0; byte < event.width; byte += model::bank_width) {
        const unsigned bank = model::bank_of(access.address.offset() + byte);
        service.served[turn][bank] |= LaneMask{1} << lane;
      }
    });
  }
  return service;
}

}  // namespace smemlab::scene

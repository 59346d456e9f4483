#include "runtime/saved_checks.h"

namespace smemlab::runtime {

void restore_regions(check::Regions& regions, const device::SavedMemory& memory) {
  for (const device::SavedRegion& saved : memory) {
    check::Region region{.kind = saved.kind,
                         .start = saved.start,
                         .size = saved.size,
                         .is_constant = saved.is_constant,
                         .is_variable = saved.is_variable};
    for (const model::Buffer& name : saved.names)
      region.handles.push_back({name.address, name.name, name.type});
    regions.add(std::move(region));
    check::Region& added = *regions.around(saved.start);
    saved.for_each_page([&](auto index, auto /*first*/, auto /*end*/, auto offset) {
      added.page(saved.start + offset).written = saved.pages[index]->written;
    });
  }
}

}  // namespace smemlab::runtime

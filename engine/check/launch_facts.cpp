#include "check/launch_facts.h"

#include <algorithm>
#include <atomic>

namespace smemlab::check {
namespace {

std::atomic<std::uint64_t> last_serial = 0;

}  // namespace

LaunchFacts::LaunchFacts(const ProgramIndex& indexed, model::Launch begun, Regions& known,
                         Releases& released)
    : program_index(indexed),
      launch(std::move(begun)),
      serial(++last_serial),
      traits(indexed.program().kernels[launch.kernel].traits),
      pointers(indexed),
      regions(known),
      releases(released),
      extents_(indexed.program().arrays.size()) {
  for (const model::Placement& placed : launch.placements) {
    const std::int64_t end = std::int64_t{placed.offset} + placed.size;
    extents_[placed.array] = {placed.offset, std::min<std::int64_t>(end, launch.shared_bytes)};
  }
}

model::Id LaunchFacts::array_near(std::int64_t offset) const {
  const model::Placement* nearest = nullptr;
  for (const model::Placement& placed : launch.placements) {
    if (placed.offset > std::max<std::int64_t>(offset, 0)) continue;
    if (nearest == nullptr || placed.offset > nearest->offset) nearest = &placed;
  }
  return nearest == nullptr ? model::no_id : nearest->array;
}

}  // namespace smemlab::check

// The cells of an output that a block leaves out, and the test that made it stop.
#include <map>

#include "replay/flow/flow.h"

namespace smemlab::replay {
namespace {

/// Of one buffer, from a little before the first cell that the block touches.
constexpr std::int64_t most_cells_looked_at = 4096;

std::int64_t first_looked_at(const Area& area) {
  return std::max<std::int64_t>(area.first_cell - (most_cells_looked_at / 16), 0);
}

}  // namespace

void Flow::add_omissions() {
  if (block_.truncated || accesses_.empty()) return;
  std::map<std::uint32_t, std::vector<bool>> written;
  for (const Access& access : accesses_) {
    if (!access.writes() || access.place.space != model::Space::global ||
        access.area == model::no_id)
      continue;
    const Area& area = areas_[access.area];
    std::vector<bool>& cells = written.try_emplace(access.area, most_cells_looked_at).first->second;
    const std::int64_t index = area.cell_at(access.place).value_or(-1) - first_looked_at(area);
    if (index >= 0 && index < most_cells_looked_at) cells[index] = true;
  }
  const std::uint32_t last_interval = accesses_.back().interval;
  for (const auto& [number, cells] : written) {
    const Area& area = areas_[number];
    const std::int64_t end =
        std::min(first_looked_at(area) + most_cells_looked_at, area.region.cell_count());
    for (std::int64_t index = first_looked_at(area); index < end; ++index) {
      const Cell cell = area.region.cell(index);
      if (cells[index - first_looked_at(area)] || cell.padding) continue;
      accesses_.push_back({.event = static_cast<std::uint32_t>(block_.activity.end() - 1),
                           .place = area.place_of(cell),
                           .area = number,
                           .interval = last_interval});
    }
  }
}

/// An omission belongs to the thread that wrote the nearest cell before it.
void Flow::explain_omissions(const std::unordered_map<model::AccessId, Set>& turns) {
  std::map<Place, AccessId> stores;
  std::map<std::pair<std::uint32_t, std::uint16_t>, AccessId> last_by_area_and_thread;
  for (AccessId id = 0; id < accesses_.size() && !turns.empty(); ++id) {
    Access& access = accesses_[id];
    if (access.writes() && access.place.space == model::Space::global) {
      stores[access.place] = id;
      last_by_area_and_thread[{access.area, access.thread}] = id;
    }
    if (!access.is_omission()) continue;
    const auto after = stores.lower_bound(access.place);
    if (after == stores.begin()) continue;
    const Access& before = accesses_[std::prev(after)->second];
    if (before.area != access.area) continue;
    const AccessId last = last_by_area_and_thread.at({before.area, before.thread});
    const auto turn = turns.find(accesses_[last].lane);
    if (turn == turns.end()) continue;
    value_from_[id] = turn->second;
    access.writer = last;
    access.thread = before.thread;
    const std::vector<AccessId> tested = sources(id);
    const Access& latest = accesses_[tested.empty() ? last : std::max(last, tested.back())];
    access.event = latest.event;
    access.interval = latest.interval;
  }
}

}  // namespace smemlab::replay

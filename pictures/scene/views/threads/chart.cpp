#include "scene/views/threads/chart.h"

#include <algorithm>
#include <bit>

namespace smemlab::scene {
namespace {

using model::EventKind;
using model::FindingKind;
using model::Position;

std::uint32_t lowest_thread(const model::Event& event, model::LaneMask lanes) {
  return (event.warp * model::warp_size) + (std::countr_zero(lanes) % model::warp_size);
}

RaceLink link_of(const model::Block& block, const model::Fault& fault) {
  return {{fault.other_event, fault.other_thread},
          {fault.event, lowest_thread(block.activity.events[fault.event], fault.lanes)}};
}

/// The index of the first release after an event, or else the number of events.
Position release_after(const replay::Side& side, Position event) {
  const std::size_t passed = side.index().barriers_before(event);
  const auto barriers = side.index().barriers();
  return passed < barriers.size() ? barriers[passed] - 1 : side.block()->activity.end();
}

}  // namespace

std::size_t Stretch::column_of(Position event) const {
  return (std::clamp(event, first, end() - 1) - first) * columns / count;
}

std::optional<RaceLink> race_at(const model::Block& block, Position event) {
  for (const model::Fault& fault : replay::faults_of(block, event)) {
    if (fault.kind == FindingKind::race && !fault.is_first_half() &&
        block.activity.events[event].is_shown())
      return link_of(block, fault);
  }
  return std::nullopt;
}

ThreadChart::ThreadChart(const replay::Side& side, Stretch stretch)
    : stretch_(stretch), cells_(side.warps() * stretch.columns) {
  // Threads may have been waiting since any time after the last barrier.
  const std::size_t passed = side.index().barriers_before(stretch.first);
  const auto& events = side.block()->activity.events;
  for (Position index = passed == 0 ? 0 : side.index().barriers()[passed - 1];
       index < stretch.end(); ++index) {
    if (index >= stretch.first || events[index].kind == EventKind::arrive) add_event(side, index);
  }
  add_faults(*side.block());
  add_waiters(side);
  for (const Cell& each : cells_) {
    for (const auto lanes : {&Cell::reads, &Cell::writes, &Cell::atomics, &Cell::warp_syncs,
                             &Cell::exits, &Cell::waiting, &Cell::diverged, &Cell::faulty}) {
      total_.*lanes |= each.*lanes;
    }
    total_.faults |= each.faults;
  }
}

ThreadChart::Cell& ThreadChart::cell_at(unsigned warp, Position event) {
  return cells_[(warp * stretch_.columns) + stretch_.column_of(event)];
}

void ThreadChart::add_event(const replay::Side& side, Position index) {
  const model::Event& event = side.block()->activity.events[index];
  if (event.kind == EventKind::release) {
    if (walls_.empty() || stretch_.column_of(walls_.back()) != stretch_.column_of(index)) {
      walls_.push_back(index);
    }
    return;
  }
  if (!event.is_shown()) return;
  Cell& cell = cell_at(event.warp, index);
  if (index >= stretch_.first) {
    ++cell.events;
    cell.shown = index;
  }
  if (event.kind == EventKind::load) cell.reads |= event.lanes;
  if (event.kind == EventKind::store) cell.writes |= event.lanes;
  if (event.kind == EventKind::atomic) cell.atomics |= event.lanes;
  if (event.kind == EventKind::warp_sync) cell.warp_syncs |= event.lanes;
  if (event.kind == EventKind::exit) cell.exits |= event.lanes;
  if (event.kind != EventKind::arrive) return;
  const bool diverged = !replay::faults_of(*side.block(), index).empty();
  const Cell* last = &cell_at(event.warp, release_after(side, index));
  for (Cell* each = &cell; each <= last; ++each) {
    (diverged ? each->diverged : each->waiting) |= event.lanes;
  }
}

void ThreadChart::add_faults(const model::Block& block) {
  auto fault = std::ranges::lower_bound(block.faults, stretch_.first, {}, &model::Fault::event);
  for (; fault != block.faults.end() && fault->event < stretch_.end(); ++fault) {
    const model::Event& event = block.activity.events[fault->event];
    if (!event.is_shared_access()) continue;
    Cell& cell = cell_at(event.warp, fault->event);
    const auto gravest = replay::gravest(cell.faults);
    const bool links = fault->kind == FindingKind::race && !fault->is_first_half();
    if (!gravest || model::is_graver(fault->kind, *gravest) ||
        (links && !race_at(block, cell.shown))) {
      cell.shown = fault->event;
      if (links) links_.push_back(link_of(block, *fault));
    }
    cell.faults |= replay::bit_of(fault->kind);
    cell.faulty |= fault->lanes;
  }
}

void ThreadChart::add_waiters(const replay::Side& side) {
  for (const Position position : side.index().faults(FindingKind::divergent_barrier)) {
    const model::Event& event = side.block()->activity.events[position - 1];
    const std::uint32_t lowest = lowest_thread(event, event.lanes);
    auto group = std::ranges::find_if(waiters_, [&](const Waiters& waiters) {
      return waiters.first.site == event.site && waiters.first.path == event.path;
    });
    if (group == waiters_.end()) group = waiters_.insert(group, {event, position - 1, lowest});
    group->lowest = std::min(group->lowest, lowest);
    group->count += event.lane_count();
    divergent_release_ = release_after(side, position - 1);
  }
  std::ranges::sort(waiters_, {}, &Waiters::lowest);
}

}  // namespace smemlab::scene

#include "sim/run/barriers.h"

#include <driver_types.h>

#include <algorithm>

#include "model/values.h"
#include "support/text.h"

namespace smemlab::sim {
namespace {

constexpr std::size_t max_places_named = 4;

LaneMask lanes_of(const std::vector<Strand>& strands) {
  LaneMask lanes = 0;
  for (const Strand& strand : strands) lanes |= strand.lanes;
  return lanes;
}

unsigned operand_of(const Strand& strand, BarrierSlot slot) {
  return row<std::uint32_t>(strand.frame->base(),
                            strand.op->slots[slot])[lowest_lane(strand.lanes)];
}

unsigned number_of(const Strand& strand) { return operand_of(strand, barrier_number) % 16; }
unsigned warps_of(const Strand& strand) {
  return std::clamp(operand_of(strand, barrier_threads) / warp_size, 1U, warp_size);
}

void reduce(Machine& machine) {
  unsigned threads = 0;
  unsigned votes = 0;
  for (const Warp& warp : machine.warps) {
    threads += std::popcount(warp.live);
    for (const Strand& strand : warp.at_barrier) {
      const Slot vote = strand.op->slots[barrier_vote];
      if (vote) votes += std::popcount(predicate(strand.frame->base(), vote) & strand.lanes);
    }
  }
  for (const Warp& warp : machine.warps) {
    for (const Strand& strand : warp.at_barrier) {
      const bool needs_all = static_cast<Reduction>(strand.op->mode.variant) == Reduction::all;
      broadcast(strand.frame->base(), strand.op->slots[barrier_result],
                needs_all ? unsigned{votes == threads} : votes, strand.lanes);
    }
  }
}

/// Those of `lanes` whose member mask is `mask`.
LaneMask expecting(const Warp& warp, LaneMask mask, LaneMask lanes) {
  LaneMask same = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    same |= warp.expected[lane] == mask ? lane_bits[lane] : 0;
  }
  return same & lanes;
}

/// Lanes that are missing from their own mask, which CUDA leaves undefined, wait for nobody.
bool is_complete(const Warp& warp, LaneMask mask, LaneMask present) {
  return (mask & warp.live & ~present) == 0 || (mask & present) == 0;
}

void record_warp_sync(Machine& machine, const Strand& last, LaneMask members) {
  if (last.op->exchange != nullptr) return;
  const Warp& warp = *machine.warp;
  const LaneMask exited = launched_lanes(machine.launch.block.count(), warp.index) & ~warp.live;
  // A lane that is outside its own mask meets nobody.
  const LaneMask met = (members | exited) & warp.expected[lowest_lane(members)];
  if (met != 0)
    machine.recorder.event(model::EventKind::warp_sync, warp, {last.frame, last.op, met});
}

/// Completes the meeting of `lane`, which waits in `home`, if it can. Returns who is at it.
LaneMask try_meeting(Machine& machine, const Strand& home, unsigned lane) {
  Warp& warp = *machine.warp;
  const LaneMask mask = warp.expected[lane];
  LaneMask members = 0;
  for (const Strand& strand : warp.meeting) {
    if (strand.op->exchange == home.op->exchange) members |= strand.lanes;
  }
  members = expecting(warp, mask, members);
  if (!is_complete(warp, mask, members)) return members;
  Strand last;
  for (Strand& strand : warp.meeting) {
    if ((strand.lanes & members) == 0) continue;
    last = {strand.frame, strand.op, strand.lanes & members};
    if (last.op->exchange != nullptr) last.op->exchange(machine, last, members);
    warp.ready.add({last.frame, last.op + 1, last.lanes});
    strand.lanes &= ~members;
  }
  record_warp_sync(machine, last, members);
  return members;
}

/// Threads that wait at one place.
struct Waiters {
  std::string place;
  model::Location location;
  unsigned first = 0;
  unsigned count = 0;
};

void add_waiters(const Machine& machine, const Warp& warp, const Strand& strand,
                 const std::string& what, std::vector<Waiters>& all) {
  const model::Location location = machine.locate(strand);
  const std::string place =
      location.known() ? what + " on line " + std::to_string(location.line) : what;
  auto found = std::ranges::find(all, place, &Waiters::place);
  if (found == all.end()) {
    found = all.insert(found, {place, location, warp.thread(lowest_lane(strand.lanes))});
  }
  found->count += std::popcount(strand.lanes);
}

std::string meeting_name(const Op& op) {
  if (op.exchange == nullptr) return "`__syncwarp`";
  if (op.source->opcode == "shfl") return "a shuffle";
  return op.source->opcode == "redux" ? "a warp reduction" : "a warp " + op.source->opcode;
}

}  // namespace

const Op* arrive(Machine& machine, const Op* op) {
  const Strand strand = machine.at(op);
  machine.recorder.sample(machine, strand);
  machine.recorder.event(model::EventKind::arrive, *machine.warp, strand).semantics.number =
      number_of(strand);
  machine.last_barrier_number = number_of(strand);
  machine.warp->at_barrier.push_back(strand);
  machine.last_arrival = strand;
  machine.last_arrival_warp = machine.warp;
  return nullptr;
}

const Op* signal(Machine& machine, const Op* op) {
  const Strand strand = machine.at(op);
  machine.recorder.sample(machine, strand);
  model::Semantics& said =
      machine.recorder.event(model::EventKind::signal, *machine.warp, strand).semantics;
  said.number = number_of(strand);
  said.warps = warps_of(strand);
  machine.warp->signalling.push_back(strand);
  settle_signals(machine);
  return nullptr;
}

void settle_signals(Machine& machine) {
  Warp& warp = *machine.warp;
  if (warp.signalling.empty() || lanes_of(warp.signalling) != warp.live) return;
  const unsigned expected = warps_of(warp.signalling.back());
  NamedBarrier& barrier = machine.named_barriers[number_of(warp.signalling.back())];
  for (const Strand& strand : std::exchange(warp.signalling, {})) {
    if (strand.op->source->semantics.acquires()) {
      barrier.waiting.emplace_back(&warp, strand);
    } else {
      warp.ready.add({strand.frame, strand.op + 1, strand.lanes});
    }
  }
  if (++barrier.warps < expected) return;
  for (const auto& [waiter, strand] : std::exchange(barrier, {}).waiting) {
    waiter->ready.add({strand.frame, strand.op + 1, strand.lanes});
  }
  machine.woke_warps = true;
}

bool release_barrier(Machine& machine) {
  bool any_live = false;
  bool reduces = false;
  for (const Warp& warp : machine.warps) {
    if (lanes_of(warp.at_barrier) != warp.live) return false;
    any_live = any_live || warp.live != 0;
    for (const Strand& strand : warp.at_barrier) {
      if (number_of(strand) != machine.last_barrier_number) return false;
      reduces = reduces || strand.op->slots[barrier_result];
    }
  }
  if (!any_live) return false;
  if (reduces) reduce(machine);
  for (Warp& warp : machine.warps) {
    for (const Strand& strand : warp.at_barrier) {
      warp.ready.add({strand.frame, strand.op + 1, strand.lanes});
    }
    warp.at_barrier.clear();
    warp.spin.reset();
  }
  machine.last_arrival.lanes = 0;
  machine.recorder
      .event(model::EventKind::release, *machine.last_arrival_warp, machine.last_arrival)
      .semantics.number = machine.last_barrier_number;
  machine.recorder.pass_barrier();
  return true;
}

const Op* meet(Machine& machine, const Op* op) {
  Warp& warp = *machine.warp;
  const Strand strand = machine.at(op);
  machine.recorder.sample(machine, strand);
  assign(warp.expected.data(), row<LaneMask>(machine.registers, op->slots[meeting_mask]),
         strand.lanes);
  machine.bad_values.meet(op);
  if (op->exchange != nullptr) {
    if (!op->source->is_silent) machine.recorder.event(model::EventKind::exchange, warp, strand);
    Row<std::uint64_t> offered;
    gather(machine.registers, op->slots[meeting_offer], offered);
    assign(warp.offered.data(), offered.data(), strand.lanes);
  }
  const LaneMask mask = warp.expected[lowest_lane(strand.lanes)];
  if (expecting(warp, mask, strand.lanes) == strand.lanes &&
      is_complete(warp, mask, strand.lanes)) {
    if (op->exchange != nullptr) op->exchange(machine, strand, strand.lanes);
    record_warp_sync(machine, strand, strand.lanes);
    return op + 1;
  }
  warp.meeting.push_back(strand);
  settle_meetings(machine);
  return nullptr;
}

void settle_meetings(Machine& machine) {
  std::vector<Strand>& meeting = machine.warp->meeting;
  LaneMask tried = 0;
  for (const Strand& strand : meeting) {
    while ((strand.lanes & ~tried) != 0) {
      tried |= try_meeting(machine, strand, lowest_lane(strand.lanes & ~tried));
    }
  }
  std::erase_if(meeting, [](const Strand& strand) { return strand.lanes == 0; });
}

std::optional<device::LaunchFailure> find_deadlock(const Machine& machine) {
  std::vector<Waiters> all;
  for (const Warp& warp : machine.warps) {
    for (const Strand& strand : warp.meeting) {
      add_waiters(machine, warp, strand, meeting_name(*strand.op), all);
    }
  }
  for (const NamedBarrier& barrier : machine.named_barriers) {
    for (const auto& [warp, strand] : barrier.waiting)
      add_waiters(machine, *warp, strand, "a named barrier", all);
  }
  for (const Warp& warp : machine.warps) {
    for (const Strand& strand : warp.signalling)
      add_waiters(machine, warp, strand, "a named barrier", all);
    for (const Strand& strand : warp.at_barrier) {
      add_waiters(machine, warp, strand, "`__syncthreads`", all);
    }
  }
  if (all.empty()) return std::nullopt;
  std::string message = "block " + model::index_name(machine.launch.grid, machine.block) + " of `" +
                        machine.code.kernel().name + "` is deadlocked";
  for (std::size_t index = 0; index < std::min(all.size(), max_places_named); ++index) {
    const Waiters& waiters = all[index];
    message +=
        (index == 0 ? ": thread " : "; thread ") +
        model::index_name(machine.launch.block, waiters.first) +
        (waiters.count == 1 ? " waits" : " and " + counted(waiters.count - 1, "other") + " wait") +
        " at " + waiters.place;
  }
  return device::LaunchFailure{
      cudaErrorLaunchFailure,
      {model::Problem::Kind::program_failed, message, all.front().location}};
}

}  // namespace smemlab::sim

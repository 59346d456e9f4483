#include "sim/run/async_copies.h"

#include <cstring>

#include "sim/run/machine.h"

namespace smemlab::sim {
namespace {

void record_copy(Machine& machine, const AsyncCopy& copy, model::EventKind kind, LaneMask lanes) {
  model::Event event = copy.store;
  event.kind = kind;
  event.lanes = lanes;
  Row<model::MemoryAddress> addresses;
  unsigned count = 0;
  for_each_lane(lanes, [&](unsigned lane) { addresses[count++] = copy.addresses[lane]; });
  std::uint8_t* values = machine.recorder.access(event, addresses.data());
  for_each_lane(lanes, [&](unsigned lane) {
    std::memcpy(values, copy.words[lane].data(), event.width);
    values += event.width;
  });
}

void land(Machine& machine, const AsyncCopy& copy, LaneMask lanes) {
  const unsigned width = copy.store.width;
  Row<std::uint8_t*> targets{};
  for_each_lane(lanes, [&](unsigned lane) {
    const std::int64_t offset = copy.addresses[lane].offset();
    if (!model::takes_place(offset, width, machine.shared.size())) return;
    targets[lane] = &machine.shared[offset];
    std::memcpy(targets[lane], copy.words[lane].data(), width);
  });
  record_copy(machine, copy, model::EventKind::store, lanes);
  if (machine.speculation != nullptr)
    machine.speculation->touch_shared(model::EventKind::store, width, lanes, targets);
  machine.count_access();
}

}  // namespace

const Op* start_copy(Machine& machine, const Op* op) {
  AsyncCopy copy{.store = {.path = machine.frame->path,
                           .site = op->source->site,
                           .warp = static_cast<std::uint8_t>(machine.warp->index),
                           .has_values = true,
                           .semantics = op->source->semantics}};
  copy.store.width = 4 * op->mode.variant;
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const Address address =
        row<std::uint64_t>(machine.registers, op->slots[0])[lane] + op->immediate;
    copy.addresses[lane] =
        as_shared(address, machine.origins).value_or(model::MemoryAddress(model::no_id, -1));
    for (unsigned word = 0; word < op->mode.variant; ++word) {
      copy.words[lane][word] = row<std::uint32_t>(machine.registers, op->slots[1 + word])[lane];
    }
  });
  machine.recorder.sample(machine, machine.at(op));
  record_copy(machine, copy, model::EventKind::async_copy, machine.lanes);
  if (machine.copies_land_at_once) {
    land(machine, copy, machine.lanes);
  } else {
    machine.warp->copies.add(machine.lanes) = copy;
  }
  return op + 1;
}

const Op* commit_or_wait(Machine& machine, const Op* op) {
  const model::EventKind kind = op->source->mark->kind;
  if (kind == model::EventKind::async_commit) {
    machine.warp->copies.commit(machine.lanes);
  } else {
    machine.warp->copies.wait(
        machine.lanes, op->source->semantics.number,
        [&](const AsyncCopy& copy, LaneMask lanes) { land(machine, copy, lanes); });
  }
  machine.recorder.event(kind, *machine.warp, machine.at(op));
  return op + 1;
}

const Op* land_all_copies(Machine& machine, const Op* op) {
  machine.warp->copies.take_all(
      machine.lanes, [&](const AsyncCopy& copy, LaneMask lanes) { land(machine, copy, lanes); });
  return op + 1;
}

}  // namespace smemlab::sim

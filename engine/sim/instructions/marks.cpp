// The `pmevent`s that `ptx::link` adds. The slots of a `bad_subscript` op are none, and then the
// four subscripts.
#include <cstring>

#include "sim/instructions/families.h"
#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

const Op* record_bypass(Machine& machine, const Op* op) {
  machine.recorder.event(model::EventKind::bypass, *machine.warp, machine.at(op));
  return op + 1;
}

const Op* record_subscripts(Machine& machine, const Op* op) {
  Row<model::MemoryAddress> addresses;
  addresses.fill({op->source->mark->array, 0});
  u8* values = machine.recorder.access(model::EventKind::bad_subscript, *machine.warp,
                                       machine.at(op), 4 * sizeof(u32), addresses.data());
  for_each_lane(machine.lanes, [&](unsigned lane) {
    for (const Slot slot : std::span(op->slots).subspan(1, 4)) {
      const auto subscript = static_cast<u32>(row<u64>(machine.registers, slot)[lane]);
      std::memcpy(values, &subscript, sizeof subscript);
      values += sizeof subscript;
    }
  });
  return op + 1;
}

}  // namespace

bool decode_mark(Decoder& decoder, std::string_view opcode) {
  if (opcode != "pmevent") return false;
  decoder.take("mask");
  const std::optional<ptx::Mark>& mark = decoder.instruction().mark;
  if (!mark) return true;
  Op op{.run = mark->kind == model::EventKind::bypass          ? record_bypass
               : mark->kind == model::EventKind::bad_subscript ? record_subscripts
                                                               : commit_or_wait};
  for (std::size_t at = 0; at < mark->subscripts.size(); ++at) {
    op.slots.at(1 + at) = decoder.read(mark->subscripts[at], b64);
  }
  decoder.emit(op);
  return true;
}

}  // namespace smemlab::sim

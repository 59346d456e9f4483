// PTX ISA, "Data Movement and Conversion Instructions": `mov`, `cvta` and `isspacep`.

#include <functional>

#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

const Op* copy_predicate(Machine& machine, const Op* op) {
  return produce_predicate(
      machine, op, [a = op->slots[1]](std::byte* registers) { return predicate(registers, a); });
}

const Op* extract(Machine& machine, const Op* op) {
  Row<u64> values;
  gather(machine.registers, op->slots[1], values);
  for (u64& value : values) value >>= op->immediate;
  scatter(machine.registers, op->slots[0], values, machine.lanes);
  return op + 1;
}

const Op* insert(Machine& machine, const Op* op) {
  Row<u64> values;
  Row<u64> fields;
  gather(machine.registers, op->slots[1], values);
  gather(machine.registers, op->slots[2], fields);
  const i64 shift = op->immediate;
  const u64 mask = low_bits(op->slots[2].type.bits) << shift;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    values[lane] = (values[lane] & ~mask) | ((fields[lane] << shift) & mask);
  }
  scatter(machine.registers, op->slots[0], values, machine.lanes);
  return op + 1;
}

const Op* find_local(Machine& machine, const Op* op) {
  broadcast(machine.registers, op->slots[0], machine.frame->local_start + op->immediate,
            machine.lanes);
  return op + 1;
}

Type part_type(Type whole, const ptx::Operand& vector) {
  require(vector.parts.size() == 1 || vector.parts.size() == 2 || vector.parts.size() == 4);
  return {Type::Kind::untyped, static_cast<u8>(whole.bits / vector.parts.size())};
}

void decode_mov(Decoder& decoder) {
  const Type type = decoder.take_type();
  const ptx::Operand& to = decoder.operand(0);
  const ptx::Operand& from = decoder.operand(1);
  Slot value;
  if (from.kind == ptx::Operand::Kind::vector) {
    const Type part = part_type(type, from);
    const Slot packed = decoder.registers().scratch(type);
    for (unsigned index = 0; index < from.parts.size(); ++index) {
      decoder.compute(
          insertion(packed, packed, decoder.read(from.parts[index], part), index * part.bits));
    }
    value = packed;
  } else {
    value = decoder.read(from, type);
  }
  if (to.kind != ptx::Operand::Kind::vector) {
    decoder.copy(to, value);
    return;
  }
  const Type part = part_type(type, to);
  for (unsigned index = 0; index < to.parts.size(); ++index) {
    decoder.compute(extraction(decoder.write(to.parts[index], part), value, index * part.bits));
  }
}

void decode_cvta(Decoder& decoder) {
  const bool from_generic = decoder.take("to");
  const Space space = take_space(decoder);
  require(decoder.take_type().bits == 64 && space != Space::generic);
  const Slot address = decoder.read(1, b64);
  Address window = window_of(decoder, space);
  if (window == 0) {
    decoder.copy(decoder.operand(0), address);
  } else if (from_generic) {
    Op op = scalar_op([](const Lane& x) { return as_on_hardware(x.a) - x.b; });
    op.slots = {decoder.write(0, b64), address, decoder.registers().constant(window, b64)};
    decoder.compute(op);
  } else {
    const model::Id origin = decoder.instruction().origin;
    if (origin != model::no_id) window += origin_tag(origin);
    decoder.compute(
        addition(decoder.write(0, b64), address, decoder.registers().constant(window, b64)));
  }
}

Space space_of(const Machine& machine, Address address) {
  const auto shared = as_shared(address, machine.origins);
  if ((shared && shared->origin() != model::no_id) || address - shared_window < window_size) {
    return Space::shared;
  }
  if (address - local_window < window_size) return Space::local;
  const Allocation* allocation = machine.memory.nearest(address);
  if (allocation == nullptr || !allocation->holds(address, 1)) return Space::global;
  // A replay has none of the program's buffers, and its arguments may lie where one did.
  if (allocation == &machine.code.arguments())
    return machine.logged != nullptr ? Space::global : Space::parameter;
  const bool constant = allocation->kind == Allocation::Kind::constant;
  return constant ? Space::constant : Space::global;
}

const Op* test_space(Machine& machine, const Op* op) {
  const u64* addresses = row<u64>(machine.registers, op->slots[1]);
  LaneMask inside = 0;
  for_each_lane(machine.lanes, [&](unsigned lane) {
    if (space_of(machine, addresses[lane]) == static_cast<Space>(op->mode.variant)) {
      inside |= lane_bits[lane];
    }
  });
  assign(predicate(machine.registers, op->slots[0]), inside, machine.lanes);
  return op + 1;
}

}  // namespace

Op duplication(Slot to, Slot from) {
  constexpr std::array<Handler, 4> by_width{nullptr, copy_predicate,
                                            elementwise<u32, 1, std::identity>,
                                            elementwise<u64, 1, std::identity>};
  return {
      .run = by_width[static_cast<std::size_t>(to.width)], .slots = {to, from}, .flow = Flow::copy};
}

Op extraction(Slot to, Slot from, unsigned shift) {
  Op op = shift == 0 ? conversion(to, from)
                     : Op{.run = extract, .slots = {to, from}, .immediate = shift};
  op.flow = Flow::extract;
  return op;
}

Op insertion(Slot to, Slot base, Slot field, unsigned shift) {
  return {.run = insert,
          .slots = {to, base, field},
          .immediate = shift,
          .flow = Flow::insert,
          .effect = Effect::none};
}

Op local_address(Slot to, std::int64_t offset) {
  return {.run = find_local, .slots = {to}, .immediate = offset, .effect = Effect::none};
}

bool decode_move(Decoder& decoder, std::string_view opcode) {
  if (opcode == "mov") {
    decode_mov(decoder);
  } else if (opcode == "cvta") {
    decode_cvta(decoder);
  } else if (opcode == "isspacep") {
    decoder.compute({.run = test_space, .mode = {.variant = static_cast<u8>(take_space(decoder))}},
                    {pred, b64});
  } else {
    return false;
  }
  return true;
}

}  // namespace smemlab::sim

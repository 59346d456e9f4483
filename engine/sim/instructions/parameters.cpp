// PTX ISA, "Parameter State Space". A kernel's parameters are in memory. Those of calls are kept in
// registers, so that passing one is a copy, and often not even that.

#include <cstring>

#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

/// `op->immediate` is its offset.
const Op* load_argument(Machine& machine, const Op* op) {
  u64 value = 0;
  std::memcpy(&value, machine.code.arguments().bytes + op->immediate, op->slots[0].type.bytes());
  return produce_uniform(machine, op, value);
}

void load_parameter(Decoder& decoder, const ptx::Operand& to, Type type, const std::string& name,
                    u64 offset) {
  const Slot held = decoder.registers().named(name, offset);
  if (held.type.bits == type.bits) {
    decoder.copy(to, held.as(type));
  } else {
    decoder.compute(extraction(decoder.write(to, type), held, 8 * (offset % b64.bytes())));
  }
}

void store_parameter(Decoder& decoder, const ptx::Variable& variable, u64 offset, Slot value) {
  if (variable.size() == value.type.bytes() && value.type.bits >= 32) {
    decoder.copy({.name = variable.name}, value);
    return;
  }
  const Slot held = decoder.registers().named(variable.name, offset);
  decoder.emit(insertion(held, held, value, 8 * (offset % b64.bytes())));
}

}  // namespace

bool decode_parameter_access(Decoder& decoder, bool loads, Type type, const ptx::Operand& address,
                             const std::vector<ptx::Operand>& values) {
  const ptx::Variable* variable = decoder.registers().declaration(address.name);
  if (variable == nullptr || variable->space != ptx::Space::param) return false;
  const auto argument = decoder.code().argument_offset(address.name);
  const bool of_kernel = decoder.function().is_kernel && argument;
  auto offset = static_cast<u64>(address.value);
  for (const ptx::Operand& value : values) {
    require(offset < variable->size() && (offset % b64.bytes()) + type.bytes() <= b64.bytes());
    if (of_kernel) {
      require(loads);
      decoder.emit({.run = load_argument,
                    .slots = {decoder.write(value, type)},
                    .immediate = static_cast<i64>(*argument + offset),
                    .effect = Effect::none});
    } else if (loads) {
      load_parameter(decoder, value, type, variable->name, offset);
    } else {
      store_parameter(decoder, *variable, offset, decoder.read(value, type));
    }
    offset += type.bytes();
  }
  return true;
}

bool is_argument_load(const Op& op) { return op.run == load_argument; }

void spill_parameters(Decoder& decoder) {
  const Slot address = decoder.registers().scratch(b64);
  for (const ptx::Variable& parameter : decoder.function().parameters) {
    auto offset = decoder.local_offset(parameter.name);
    if (!offset) continue;
    for (const Slot held : decoder.registers().all_of(parameter.name)) {
      decoder.emit(local_address(address, *offset));
      decoder.emit(local_store(address, held));
      *offset += held.type.bytes();
    }
  }
}

}  // namespace smemlab::sim

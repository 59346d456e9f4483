#include "sim/decode/decoder.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "sim/instructions/families.h"

namespace smemlab::sim {
namespace {

using Kind = ptx::Operand::Kind;

/// A literal takes the precision of the instruction (PTX ISA, "Floating-Point Constants").
std::uint64_t literal_bits(const ptx::Operand& literal, Type type) {
  const auto bits = static_cast<std::uint64_t>(literal.value);
  if (literal.kind == Kind::f64 && type.bits == 32) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
  }
  if (literal.kind == Kind::f32 && type == f64) {
    return std::bit_cast<std::uint64_t>(
        static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
  }
  return bits;
}

}  // namespace

Decoder::Decoder(const ptx::Function& function, const Dataflow& dataflow, KernelCode& code,
                 Routine& routine)
    : function_(function),
      dataflow_(dataflow),
      code_(code),
      routine_(routine),
      registers_(function, dataflow, routine) {
  place_locals();
}

void Decoder::place_locals() {
  const auto place = [&](const ptx::Variable& variable, std::uint64_t size,
                         std::uint32_t alignment) {
    const std::uint64_t start = align_up(routine_.local_bytes, alignment);
    if (!locals_.emplace(variable.name, static_cast<std::uint32_t>(start)).second) return;
    routine_.local_bytes = static_cast<std::uint32_t>(std::min<std::uint64_t>(start + size, ~0U));
    routine_.local_alignment = std::max(routine_.local_alignment, alignment);
  };
  for (const ptx::Variable& variable : function_.variables) {
    if (variable.space == ptx::Space::local) place(variable, variable.size(), variable.alignment);
  }
  if (function_.is_kernel) return;
  for (const ptx::Instruction& instruction : function_.body) {
    if (instruction.opcode != "mov" && instruction.opcode != "cvta") continue;
    if (instruction.operands.empty()) continue;
    const ptx::Variable* variable = registers_.declaration(instruction.operands.back().name);
    if (variable == nullptr || variable->space != ptx::Space::param) continue;
    place(*variable, align_up(variable->size(), b64.bytes()),
          std::max(variable->alignment, b64.bytes()));
  }
}

std::optional<std::uint32_t> Decoder::local_offset(const std::string& name) const {
  const auto found = locals_.find(name);
  if (found == locals_.end()) return std::nullopt;
  return found->second;
}

void Decoder::begin(const ptx::Instruction& instruction) {
  instruction_ = &instruction;
  modifiers_.assign(instruction.modifiers.begin(), instruction.modifiers.end());
  afterwards_.clear();
  registers_.next_instruction();
}

void Decoder::end() {
  require(modifiers_.empty());
  for (const Op& op : afterwards_) compute(op);
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<std::uint8_t> Decoder::take_any(std::initializer_list<std::string_view> modifiers) {
  const auto* found = std::ranges::find_if(modifiers, [&](auto name) { return take(name); });
  if (found == modifiers.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - modifiers.begin());
}

std::uint8_t Decoder::take_one(std::initializer_list<std::string_view> modifiers) {
  const auto index = take_any(modifiers);
  require(index.has_value());
  return *index;
}

Type Decoder::take_type() {
  for (const std::string_view modifier : modifiers_) {
    if (const auto type = type_named(modifier)) {
      take(modifier);
      return *type;
    }
  }
  throw Unsupported{};
}

std::optional<Type> Decoder::last_type() const {
  for (const std::string_view modifier : modifiers_ | std::views::reverse) {
    if (const auto type = type_named(modifier)) return type;
  }
  return std::nullopt;
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
  require(index < operand_count());
  return instruction_->operands[index];
}

Slot Decoder::read(const ptx::Operand& operand, Type type) {
  if (operand.kind == Kind::name) return read_name(operand, type);
  if (operand.kind == Kind::vector && operand.parts.size() == 1)
    return read(operand.parts[0], type);
  require(operand.kind == Kind::integer || operand.kind == Kind::f32 || operand.kind == Kind::f64);
  return registers_.constant(literal_bits(operand, type), type);
}

Slot Decoder::read_name(const ptx::Operand& operand, Type type) {
  const ptx::Variable* variable = registers_.declaration(operand.name);
  if (variable == nullptr || variable->space != ptx::Space::reg) return address_of(operand, type);
  Slot slot = registers_.named(operand.name);
  require((slot.type == pred) == (type == pred));
  if (operand.negated) {
    require(type == pred);
    const Slot negated = registers_.scratch(pred);
    compute(negation(negated, slot));
    return negated;
  }
  if (slot.width != type.width()) {
    const Slot resized = registers_.scratch(type);
    compute(conversion(resized, slot.width == Width::wide ? slot.as(type) : slot.as(b32)));
    slot = resized;
  }
  if (operand.value == 0) return slot.as(type);
  const Slot sum = registers_.scratch(type);
  compute(addition(sum, slot, registers_.constant(operand.value, type)));
  return sum;
}

/// Of a variable in its own state space, or of a function; or the value of a special register.
Slot Decoder::address_of(const ptx::Operand& operand, Type type) {
  require(type != pred);
  const std::string& name = operand.name;
  const auto constant = [&](Address address) {
    return registers_.constant(address + operand.value, type);
  };
  if (const auto offset = local_offset(name)) {
    const Slot address = registers_.scratch(type);
    emit(local_address(address, *offset + operand.value));
    return address;
  }
  if (const auto offset = code_.layout().offset(name)) return constant(shared_start + *offset);
  if (const auto offset = code_.argument_offset(name)) {
    return constant(code_.arguments().address + *offset);
  }
  if (const auto address = code_.image().address(name)) return constant(*address);
  if (name == "WARP_SZ") return constant(warp_size);
  if (name.starts_with('%')) return read_special_register(*this, name, type);
  throw Unsupported{"the variable `" + name + "`, which no source file defines"};
}

Slot Decoder::write(const ptx::Operand& operand, Type type) {
  if (operand.kind == Kind::vector && operand.parts.size() == 1)
    return write(operand.parts[0], type);
  require(operand.kind == Kind::name);
  if (operand.name == "_") return registers_.scratch(type);
  const Slot slot = registers_.named(operand.name);
  registers_.define(slot);
  if (slot.width == type.width()) return slot.as(type);
  require(slot.width == Width::wide && type != pred);
  const Slot narrow = registers_.scratch(type);
  afterwards_.push_back(conversion(slot, narrow));
  return narrow;
}

void Decoder::copy(const ptx::Operand& operand, Slot source) {
  const bool is_register = operand.kind == Kind::name && operand.name != "_";
  if (is_register && registers_.alias(operand.name, source)) return;
  compute(duplication(write(operand, source.type), source));
}

void Decoder::emit(Op op) {
  op.source = instruction_;
  routine_.ops.push_back(op);
}

void Decoder::compute(Op op) {
  op.source = instruction_;
  op.effect = Effect::none;
  (registers_.fold(op) ? routine_.setup : routine_.ops).push_back(op);
}

void Decoder::compute_with(Op op, std::span<const Type> types) {
  require(operand_count() == types.size());
  for (std::size_t index = 1; index < types.size(); ++index) {
    op.slots.at(index) = read(index, types[index]);
  }
  op.slots[0] = write(0, types.front());
  compute(op);
}

}  // namespace smemlab::sim

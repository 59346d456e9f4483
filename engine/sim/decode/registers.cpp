#include "sim/decode/registers.h"

#include <algorithm>

#include "support/text.h"

namespace smemlab::sim {
namespace {

constexpr std::uint32_t word_row_bytes = warp_size * sizeof(std::uint32_t);
constexpr std::uint64_t max_parameter_bytes = std::uint64_t{64} << 10;

}  // namespace

std::optional<Type> type_named(std::string_view name) {
  if (name == "pred") return pred;
  if (name == "f16x2") return f16x2;
  if (name == "bf16") return bf16;
  if (name == "bf16x2") return bf16x2;
  const std::size_t kind = name.empty() ? name.npos : std::string_view("busf").find(name.front());
  if (kind == name.npos) return std::nullopt;
  const std::uint32_t bits = parse_integer<std::uint32_t>(name.substr(1)).value_or(0);
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64) return std::nullopt;
  return Type{static_cast<Type::Kind>(kind), static_cast<std::uint8_t>(bits)};
}

Registers::Registers(const ptx::Function& function, const Dataflow& dataflow, Routine& routine)
    : dataflow_(dataflow), routine_(routine) {
  for (const auto* list : {&function.parameters, &function.results, &function.variables}) {
    for (const ptx::Variable& variable : *list) {
      (variable.range ? ranges_ : declarations_).emplace(variable.name, &variable);
    }
  }
  if (function.is_kernel) return;
  for (const ptx::Variable& parameter : function.parameters) {
    for (const Slot slot : all_of(parameter.name)) {
      facts_[slot.offset].fixed = dataflow_.written_once(parameter.name);
      routine_.parameters.push_back(slot);
    }
  }
}

const ptx::Variable* Registers::declaration(const std::string& name) const {
  if (const auto found = declarations_.find(name); found != declarations_.end()) {
    return found->second;
  }
  const std::string_view text = name;
  for (std::size_t split = text.size(); split-- > 0;) {
    const auto index = parse_integer<std::uint32_t>(text.substr(split));
    if (!index) break;
    const auto found = ranges_.find(text.substr(0, split));
    if (found != ranges_.end() && *index < *found->second->range) return found->second;
  }
  return nullptr;
}

bool Registers::can_hold(const ptx::Variable& variable) {
  if (variable.space == ptx::Space::reg) return type_named(variable.type).has_value();
  return variable.space == ptx::Space::param && variable.size() <= max_parameter_bytes;
}

Type Registers::storage_type(const std::string& name, std::uint64_t offset) const {
  const ptx::Variable* variable = declaration(name);
  if (variable == nullptr || !can_hold(*variable)) throw Unsupported{};
  if (variable->space == ptx::Space::reg) return *type_named(variable->type);
  if (offset >= variable->size()) throw Unsupported{};
  return variable->size() <= b32.bytes() ? b32 : b64;
}

Slot Registers::allocate(Type type, Facts facts) {
  Slot slot{routine_.register_bytes, type.width(), type};
  if (slot.width != Width::predicate) {
    routine_.register_bytes += slot.width == Width::wide ? 2 * word_row_bytes : word_row_bytes;
  } else {
    if (next_predicate_ % word_row_bytes == 0) {
      next_predicate_ = routine_.register_bytes;
      routine_.register_bytes += word_row_bytes;
    }
    slot.offset = next_predicate_;
    next_predicate_ += sizeof(LaneMask);
  }
  facts_[slot.offset] = facts;
  return slot;
}

Slot Registers::named(const std::string& name, std::uint64_t offset) {
  const Type type = storage_type(name, offset);
  Slot& slot = named_[{name, offset / b64.bytes()}];
  if (!slot) slot = allocate(type, {.written_once = dataflow_.written_once(name)});
  return slot.as(type);
}

std::vector<Slot> Registers::all_of(const std::string& name) {
  const ptx::Variable* variable = declaration(name);
  if (variable == nullptr || variable->space == ptx::Space::reg) return {named(name)};
  std::vector<Slot> slots;
  for (std::uint64_t offset = 0; offset < variable->size(); offset += b64.bytes()) {
    slots.push_back(named(name, offset));
  }
  return slots;
}

Slot Registers::constant(std::uint64_t value, Type type) {
  const std::uint64_t bits = type == pred ? std::uint64_t{value != 0} : type.extend(value);
  Slot& slot = constants_[{bits, type.width()}];
  if (!slot) {
    slot = allocate(type, {.constant = true, .fixed = true});
    routine_.constants.push_back({slot.as(b64), bits});
  }
  return slot.as(type);
}

Slot Registers::carry() {
  if (!carry_) carry_ = allocate(pred, {});
  return carry_;
}

Slot Registers::scratch(Type type) {
  const auto width = static_cast<std::size_t>(type.width());
  if (scratch_used_[width] == scratch_[width].size()) scratch_[width].push_back(allocate(type, {}));
  return scratch_[width][scratch_used_[width]++].as(type);
}

void Registers::define(Slot slot) { facts_[slot.offset].block = block_; }

// The source must not change between the copy and a use of it. That holds if its only write comes
// earlier in the same block, as every way from there to a use passes the copy again.
bool Registers::alias(const std::string& name, Slot source) {
  const Facts& facts = facts_[source.offset];
  const bool steady = facts.fixed || (facts.written_once && facts.block == block_);
  if (!steady || !dataflow_.written_once(name) || storage_type(name, 0).width() != source.width)
    return false;
  return named_.try_emplace({name, 0}, source).second;
}

bool Registers::fold(const Op& op) {
  Facts& result = facts_[op.slots[0].offset];
  const auto is_constant = [&](Slot slot) { return !slot || facts_.at(slot.offset).constant; };
  if (!result.written_once || !std::all_of(op.slots.begin() + 1, op.slots.end(), is_constant)) {
    return false;
  }
  result.constant = result.fixed = true;
  return true;
}

}  // namespace smemlab::sim

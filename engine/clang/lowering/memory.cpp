#include <algorithm>
#include <bit>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"
#include "clang/refusal.h"

namespace smemlab::clang {
namespace {

/// `ptx::mark_subscripts` finds an array on the stack by the addition that gives its start.
Held from_variable_start(Frame& frame, const Held& address) {
  if (!address.is_on_stack()) return address;
  return {frame.scalar({address.base, address.variable_start}),
          address.offset - address.variable_start};
}

std::string times_stride(Code& code, const std::string& index, std::uint64_t stride) {
  if (stride == 1) return index;
  if (std::has_single_bit(stride))
    return code.compute(long_type, "shl.b64", {index, std::to_string(std::countr_zero(stride))});
  return code.compute(long_type, "mul.lo.s64", {index, std::to_string(stride)});
}

/// nvcc goes through a member of a packed structure byte by byte. Any other misaligned access is
/// the user's fault, for the checks to find.
Held accessed_by(Frame& frame, const ir::Instruction& access, const ir::Type& type) {
  Held address = frame.address(access.operands.back());
  if (address.is_packed && access.alignment < type.alignment)
    refuse("a member of a packed structure", frame.code.line());
  return address;
}

}  // namespace

void add_allocation(Frame& frame, const ir::Instruction& allocation) {
  if (!allocation.operands.empty()) refuse("`alloca`", frame.code.line());
  const ir::Type& type = *allocation.element;
  if (const auto found = frame.variables.find(allocation.result); found != frame.variables.end()) {
    found->second.home = frame.code.new_register(type);
    return;
  }
  // An array may be read as vectors, which `ptxas` gets right by keeping it in registers.
  const std::uint64_t for_vectors = type.kind == ir::Type::Kind::array
                                        ? std::bit_floor(std::min<std::uint64_t>(type.size, 16))
                                        : 1;
  Held address = frame.allocate(type.size, std::max(allocation.alignment, for_vectors));
  address.pointee = &type;
  frame.define(allocation.result, {address});
}

void add_element_address(Frame& frame, const ir::Instruction& instruction) {
  Held address = frame.address(instruction.operands.at(0));
  const ir::Type* type = instruction.element;
  for (std::size_t at = 1; at < instruction.operands.size(); ++at) {
    const ir::Value& index = instruction.operands[at];
    const auto constant = static_cast<std::uint64_t>(index.bits);
    if (at > 1 && type->kind == ir::Type::Kind::structure) {
      address = address.plus(type->offsets.at(constant));
      address.is_packed |= type->alignment < type->parts[constant]->alignment;
      type = type->parts[constant];
      continue;
    }
    const bool is_beyond = at > 1 && constant >= type->count;
    if (at > 1) type = type->parts.at(0);
    if (index.kind == ir::Value::Kind::number) {
      address =
          (is_beyond ? from_variable_start(frame, address) : address).plus(constant * type->size);
      continue;
    }
    const std::string wide = resized(frame.code, frame.scalar(index), *index.type, long_type, true);
    const std::string bytes = times_stride(frame.code, wide, type->size);
    address = from_variable_start(frame, address);
    address.base = frame.code.compute(long_type, "add.s64", {address.base, bytes});
  }
  address.pointee = type;
  frame.define(instruction.result, {address});
}

std::vector<Held> load_leaves(Frame& frame, const ir::Type& type, const Held& from,
                              std::string_view modifiers) {
  std::vector<Held> leaves;
  for (const auto& [scalar, offset] : ir::leaves_of(type)) {
    const ir::Type& stored = scalar->is_flag() ? byte_type : *scalar;
    const std::string value =
        frame.code.compute(stored, fmt::format("ld{}.{}", modifiers, memory_type(stored)),
                           {from.plus(offset).in_brackets()});
    leaves.push_back({resized(frame.code, value, stored, *scalar)});
  }
  return leaves;
}

void store_leaves(Frame& frame, const ir::Type& type, const std::vector<Held>& leaves,
                  const Held& to, std::string_view modifiers) {
  std::size_t next = 0;
  for (const auto& [scalar, offset] : ir::leaves_of(type)) {
    const ir::Type& stored = scalar->is_flag() ? byte_type : *scalar;
    const std::string value = resized(
        frame.code, frame.in_register(frame.scalar(leaves.at(next++)), *scalar), *scalar, stored);
    frame.code.add("st{}.{} {}, {}", modifiers, memory_type(stored), to.plus(offset).in_brackets(),
                   value);
  }
}

void add_load(Frame& frame, const ir::Instruction& load) {
  const ir::Value& from = load.operands.at(0);
  const ir::Type& type = *load.type;
  if (RegisterVariable* variable = frame.variable_at(from)) {
    if (!variable->is_steady && variable->copy.empty())
      variable->copy =
          frame.code.compute(type, "mov." + register_type(type, 'b'), {variable->home});
    frame.define(load.result, {{variable->is_steady ? variable->home : variable->copy}});
  } else if (const auto built_in = frame.built_in_at(from); built_in && type.name == "i32") {
    frame.define(load.result, {{frame.code.compute(type, "mov.u32", {*built_in})}});
  } else {
    frame.define(load.result, load_leaves(frame, type, accessed_by(frame, load, type),
                                          load.is_volatile ? ".volatile" : ""));
  }
}

void add_store(Frame& frame, const ir::Instruction& store) {
  const ir::Value& value = store.operands.at(0);
  if (RegisterVariable* variable = frame.variable_at(store.operands.at(1))) {
    variable->copy = frame.in_register(frame.scalar(value), *value.type);
    frame.code.add("mov.{} {}, {}", register_type(*value.type, 'b'), variable->home,
                   variable->copy);
    return;
  }
  const std::vector<Held> leaves = frame.leaves(value);
  const Held to = accessed_by(frame, store, *value.type);
  if (to.is_on_stack() && value.kind != ir::Value::Kind::number)
    frame.slots[to.variable_start].is_computed = true;
  store_leaves(frame, *value.type, leaves, to, store.is_volatile ? ".volatile" : "");
}

}  // namespace smemlab::clang

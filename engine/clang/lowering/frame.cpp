#include "clang/lowering/frame.h"

#include <algorithm>

#include "clang/lowering/arithmetic.h"
#include "clang/refusal.h"
#include "ptx/debug/names.h"

namespace smemlab::clang {
namespace {

/// The outermost structure that starts at an offset within a type, or else the scalar there.
const ir::Type* type_at(const ir::Type* type, std::uint64_t offset) {
  while (!type->parts.empty() && (type->kind == ir::Type::Kind::array || offset != 0)) {
    if (type->kind == ir::Type::Kind::array) {
      type = type->parts[0];
      offset %= std::max<std::uint64_t>(type->size, 1);
    } else {
      const auto member = std::ranges::upper_bound(type->offsets, offset) - 1;
      offset -= *member;
      type = type->parts[member - type->offsets.begin()];
    }
  }
  return type;
}

}  // namespace

Held Held::plus(std::uint64_t bytes) const {
  Held moved = *this;
  moved.offset = static_cast<std::int64_t>(static_cast<std::uint64_t>(offset) + bytes);
  return moved;
}

std::string Held::in_brackets() const {
  return offset == 0 ? fmt::format("[{}]", base) : fmt::format("[{}+{}]", base, offset);
}

Frame::Frame(const Unit& whole, const ir::Function& function, std::size_t number)
    : unit(whole), shared_pointers(whole.module, function), code(number), number_(number) {}

void Frame::define(const std::string& name, std::vector<Held> leaves) {
  values_[name] = std::move(leaves);
}

std::vector<Held> Frame::leaves(const ir::Value& value) {
  using Kind = ir::Value::Kind;
  if (value.type->kind == ir::Type::Kind::other)
    refuse(fmt::format("a value of the type `{}`", value.type->name), code.line());
  std::vector<Held> all;
  switch (value.kind) {
    case Kind::local:
      if (!values_.contains(value.name)) refuse("this jump", code.line());
      return values_[value.name];
    case Kind::global:
      return {global_address(value)};
    case Kind::number:
      return {{literal(*value.type, value.bits)}};
    case Kind::expression:
      return {constant_expression(value)};
    case Kind::zero:
      for (const ir::Leaf& leaf : ir::leaves_of(*value.type))
        all.push_back({literal(*leaf.type, 0)});
      break;
    case Kind::bytes:
      for (const char byte : value.name) all.push_back({literal(byte_type, byte)});
      break;
    case Kind::aggregate:
      for (const ir::Value& part : value.parts)
        std::ranges::copy(leaves(part), std::back_inserter(all));
  }
  return all;
}

Held Frame::address(const ir::Value& value) {
  Held pointer = leaves(value).at(0);
  pointer.base = in_register(pointer.base, long_type);
  return pointer;
}

std::string Frame::scalar(const ir::Value& value) { return scalar(leaves(value).at(0)); }

std::string Frame::scalar(const Held& held) {
  if (held.offset == 0 && !held.is_on_stack()) return held.base;
  return code.compute(long_type, held.is_on_stack() ? "add.u64" : "add.s64",
                      {held.base, std::to_string(held.offset)});
}

std::string Frame::in_register(const std::string& scalar, const ir::Type& type) {
  return is_register(scalar) ? scalar
                             : code.compute(type, "mov." + register_type(type, 'b'), {scalar});
}

RegisterVariable* Frame::variable_at(const ir::Value& value) {
  const auto found = variables.find(value.name);
  return value.kind == ir::Value::Kind::local && found != variables.end() ? &found->second
                                                                          : nullptr;
}

std::optional<std::string> Frame::built_in_at(const ir::Value& value) const {
  static const std::map<std::string_view, std::string_view> registers{
      {"threadIdx", "%tid"}, {"blockIdx", "%ctaid"}, {"blockDim", "%ntid"}, {"gridDim", "%nctaid"}};
  if (value.kind != ir::Value::Kind::global || unit.symbols.contains(value.name))
    return std::nullopt;
  if (value.name == "warpSize") return "32";
  const auto found = registers.find(value.name);
  if (found == registers.end() || (value.bits != 0 && value.bits != 4 && value.bits != 8))
    return std::nullopt;
  return fmt::format("{}.{}", found->second, "xyz"[value.bits / 4]);
}

/// A built-in variable has no address, so a reference gets that of a copy.
Held Frame::copy_of_built_in(const ir::Value& value) {
  const Held copy = allocate(3 * word_type.size, word_type.alignment);
  ir::Value part = value;
  for (part.bits = 0; part.bits <= 8; part.bits += 4) {
    code.add("st.u32 {}, {}", copy.plus(part.bits).in_brackets(),
             code.compute(word_type, "mov.u32", {*built_in_at(part)}));
  }
  return copy.plus(value.bits);
}

Held Frame::global_address(const ir::Value& value) {
  if (built_in_at(value)) return copy_of_built_in(value);
  const auto symbol = unit.symbols.find(value.name);
  if (symbol == unit.symbols.end()) {
    refuse(fmt::format("`{}`, which this file does not define,", ptx::source_name(value.name)),
           code.line());
  }
  const std::string own = code.compute(long_type, "mov.u64", {symbol->second});
  const ir::Global* global = unit.module.global(value.name);
  if (global == nullptr) return {own};
  map.first_uses.emplace(value.name, map.runs.back().scope);
  return {code.compute(long_type, fmt::format("cvta.{}.u64", space_of(*global)), {own}), value.bits,
          type_at(global->type, value.bits)};
}

Held Frame::constant_expression(const ir::Value& value) {
  std::vector<std::string> operands;
  operands.reserve(value.parts.size());
  for (const ir::Value& part : value.parts) operands.push_back(scalar(part));
  const auto result = add_arithmetic(
      code, {.opcode = value.name, .type = value.type, .operands = value.parts}, operands);
  if (!result) refuse(fmt::format("the constant `{}`", value.name), code.line());
  return {*result};
}

Held Frame::allocate(std::uint64_t size, std::uint64_t alignment) {
  const std::uint64_t start = (stack_size_ + alignment - 1) / alignment * alignment;
  stack_size_ = start + std::max<std::uint64_t>(size, 1);
  stack_alignment_ = std::max(stack_alignment_, alignment);
  return {"%SP", static_cast<std::int64_t>(start), nullptr, static_cast<std::int64_t>(start)};
}

std::string Frame::stack_name() const { return fmt::format("__local_depot{}", number_); }

std::string Frame::stack_declarations() const {
  if (stack_size_ == 0) return "";
  return fmt::format("\t.local .align {} .b8 {}[{}];\n\t.reg .b64 %SP;\n\t.reg .b64 %SPL;\n",
                     stack_alignment_, stack_name(), stack_size_);
}

std::string Frame::stack_setup() const {
  if (stack_size_ == 0) return "";
  return fmt::format("\tmov.u64 %SPL, {};\n\tcvta.local.u64 %SP, %SPL;\n", stack_name());
}

}  // namespace smemlab::clang

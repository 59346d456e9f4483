#include "ptx/passes/addresses.h"

#include <algorithm>

#include "ptx/instructions.h"

namespace smemlab::ptx {
namespace {

using Kind = Value::Kind;

constexpr std::size_t max_terms = 16;

/// Whether an instruction works on whole integers of 32 or 64 bits, without carry or saturation.
bool is_plain_integer(const Instruction& instruction) {
  return std::ranges::all_of(instruction.modifiers, [](const std::string& modifier) {
    return is_one_of(modifier, {"s32", "u32", "b32", "s64", "u64", "b64", "lo", "wide"});
  });
}

Value scaled(Value value, std::uint64_t factor) {
  for (auto& [term, old_factor] : value.terms) old_factor *= factor;
  return {Kind::number, nullptr, std::move(value.terms), value.constant * factor};
}

Value sum(Value a, Value b) {
  if (a.kind == Kind::number || b.kind == Kind::shared) std::swap(a, b);
  if (b.kind == Kind::shared || (b.kind != Kind::number && a.kind != Kind::shared)) {
    a.kind = Kind::unknown;
    a.array = nullptr;
  }
  for (const auto& [term, factor] : b.terms) a.terms[term] += factor;
  a.constant += b.constant;
  return a;
}

/// The result of an instruction that keeps its operands' terms.
std::optional<Value> linear(const Instruction& instruction, const std::vector<Value>& from) {
  const std::string& opcode = instruction.opcode;
  if (!is_plain_integer(instruction)) return std::nullopt;
  if (from.size() == 1 && opcode == "mov") return from[0];
  if (from.size() == 1 && opcode == "cvt") {
    return from[0].kind == Kind::shared ? from[0] : scaled(from[0], 1);
  }
  if (from.size() != 2) return std::nullopt;
  if (opcode == "add") return sum(from[0], from[1]);
  if (opcode == "sub") {
    Value difference = sum(from[0], scaled(from[1], UINT64_MAX));
    if (from[1].kind == Kind::number) return difference;
    return Value{Kind::unknown, nullptr, difference.terms, difference.constant};
  }
  if (opcode == "mul" && from[0].terms.empty()) return scaled(from[1], from[0].constant);
  if (!from[1].terms.empty()) return std::nullopt;
  if (opcode == "mul") return scaled(from[0], from[1].constant);
  if (opcode == "shl" && from[1].constant < 32) {
    return scaled(from[0], std::uint64_t{1} << from[1].constant);
  }
  return std::nullopt;
}

}  // namespace

Symbols find_symbols(const Module& module) {
  Symbols symbols;
  for (const Variable& variable : module.variables) symbols.emplace(variable.name, &variable);
  return symbols;
}

Addresses::Addresses(const Function& function, const Symbols& symbols)
    : function_(function), symbols_(symbols), writers_(find_writers(function)) {
  addresses_.resize(function.body.size());
  for (std::size_t i = 0; i < function.body.size(); ++i) {
    const Instruction& instruction = function.body[i];
    if (const Operand* address = accessed_address(instruction)) {
      addresses_[i] = evaluate_access(instruction, *address);
    } else if (instruction.opcode == "cvta" && instruction.operands.size() == 2) {
      addresses_[i] = evaluate(instruction.operands[1]);
    }
    if (instruction.operands.empty() || !instruction.guard.empty()) continue;
    const auto writers = writers_.find(instruction.operands[0].name);
    if (writers == writers_.end() || writers->second != std::vector{i}) continue;
    Value result = result_of(instruction);
    if (result.terms.size() > max_terms) result.terms = unknown(result.kind).terms;
    named_[writers->first] = std::move(result);
  }
}

bool Addresses::is_aligned(const Value& address, std::uint64_t size) const {
  return address.constant % size == 0 && std::ranges::all_of(address.terms, [&](const auto& term) {
           return (alignments_[term.first] * term.second) % size == 0;
         });
}

Value Addresses::unknown(Kind kind, std::uint64_t alignment) {
  alignments_.push_back(alignment);
  return {kind, nullptr, {{alignments_.size() - 1, 1}}};
}

Value Addresses::evaluate(const Operand& operand) {
  const auto constant = static_cast<std::uint64_t>(operand.value);
  if (operand.kind == Operand::Kind::integer) return {.kind = Kind::number, .constant = constant};
  if (operand.name.empty()) return unknown(Kind::unknown);
  Value value = evaluate_name(operand.name);
  value.constant += constant;
  return value;
}

Value Addresses::evaluate_name(const std::string& name) {
  if (const auto known = named_.find(name); known != named_.end()) return known->second;
  if (name.starts_with("%tid.") || name.starts_with("%ntid.") || name.starts_with("%ctaid.")) {
    return named_[name] = unknown(Kind::number);
  }
  if (writers_.contains(name)) return unknown(Kind::unknown);
  const Variable* variable = find_variable(function_, name);
  if (const auto symbol = symbols_.find(name); variable == nullptr && symbol != symbols_.end()) {
    variable = symbol->second;
  }
  if (variable == nullptr || variable->space == Space::reg) return unknown(Kind::unknown);
  const bool is_shared = variable->space == Space::shared;
  Value value = unknown(is_shared ? Kind::shared : Kind::elsewhere, variable->alignment);
  if (is_shared) value.array = variable;
  return named_[name] = value;
}

Value Addresses::evaluate_access(const Instruction& instruction, const Operand& address) {
  if (names_other_space(instruction)) return {Kind::elsewhere};
  Value value = evaluate(address);
  if (instruction.has("shared") && value.kind == Kind::elsewhere) value.kind = Kind::unknown;
  return value;
}

Value Addresses::result_of(const Instruction& instruction) {
  // The host has no shared address to pass to a kernel.
  if (instruction.opcode == "ld" && instruction.has("param") && function_.is_kernel) {
    const std::string& source = instruction.operands.back().name;
    const bool from_host = std::ranges::count(function_.parameters, source, &Variable::name) > 0;
    return unknown(from_host ? Kind::elsewhere : Kind::unknown);
  }
  if (!is_one_of(instruction.opcode, {"mov", "cvt", "cvta", "add", "sub", "mul", "shl", "shr",
                                      "and", "or", "xor", "div", "rem"})) {
    return unknown(Kind::unknown);
  }
  std::vector<Value> sources;
  for (std::size_t i = 1; i < instruction.operands.size(); ++i) {
    sources.push_back(evaluate(instruction.operands[i]));
  }
  if (instruction.opcode == "cvta") {
    if (!instruction.has("shared")) return unknown(Kind::elsewhere);
    return sources.size() == 1 && sources[0].kind == Kind::shared ? sources[0]
                                                                  : unknown(Kind::unknown);
  }
  if (std::optional<Value> result = linear(instruction, sources)) return *result;
  return numbered(instruction, sources);
}

/// One unknown for all instructions that compute the same from the same.
Value Addresses::numbered(const Instruction& instruction, const std::vector<Value>& sources) {
  std::string key = instruction.opcode;
  for (const std::string& modifier : instruction.modifiers) key += '.' + modifier;
  for (const Value& source : sources) {
    key += ' ' + std::to_string(source.constant);
    for (const auto& [term, factor] : source.terms) {
      key += '+' + std::to_string(factor) + '*' + std::to_string(term);
    }
  }
  const auto [known, is_new] = computed_.try_emplace(key);
  const bool is_number = is_one_of(instruction.opcode, {"mul", "cvt", "div", "rem"});
  if (is_new) known->second = unknown(is_number ? Kind::number : Kind::unknown);
  return known->second;
}

}  // namespace smemlab::ptx

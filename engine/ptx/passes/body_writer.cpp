#include "ptx/passes/body_writer.h"

#include <fmt/format.h>

#include <ranges>

#include "ptx/passes/flow.h"

namespace smemlab::ptx {

Operand named(std::string name) { return {.name = std::move(name)}; }

Operand number(std::uint64_t value) {
  return {.kind = Operand::Kind::integer, .value = static_cast<std::int64_t>(value)};
}

Operand memory_at(std::string name, std::int64_t offset) {
  return {.kind = Operand::Kind::address, .name = std::move(name), .value = offset};
}

void BodyWriter::add(const Instruction& instruction) {
  function_.body.push_back({.guard = instruction.guard,
                            .guard_negated = instruction.guard_negated,
                            .opcode = instruction.opcode,
                            .modifiers = instruction.modifiers,
                            .operands = instruction.operands,
                            .semantics = instruction.semantics});
}

Instruction& BodyWriter::add(std::string_view mnemonic, std::vector<Operand> operands,
                             Guard guard) {
  Instruction& instruction = function_.body.emplace_back();
  for (const auto word : std::views::split(mnemonic, '.')) {
    (instruction.opcode.empty() ? instruction.opcode : instruction.modifiers.emplace_back())
        .assign(word.begin(), word.end());
  }
  instruction.operands = std::move(operands);
  instruction.guard = std::move(guard.predicate);
  instruction.guard_negated = guard.negated;
  return instruction;
}

Operand BodyWriter::compute(std::string_view type, std::string_view mnemonic,
                            std::vector<Operand> inputs) {
  Operand result = new_register(type);
  inputs.insert(inputs.begin(), result);
  add(mnemonic, std::move(inputs));
  return result;
}

Operand BodyWriter::new_register(std::string_view type) {
  std::string name = fmt::format("%{}_{}", prefix_, next_name_++);
  function_.variables.push_back(
      {.name = name, .type = std::string(type), .alignment = std::max(type_size(type), 1U)});
  return named(std::move(name));
}

std::string BodyWriter::new_parameter(Variable like) {
  like.name = fmt::format("{}_param_{}", prefix_, next_name_++);
  return function_.variables.emplace_back(std::move(like)).name;
}

std::string BodyWriter::new_label() { return fmt::format("${}_{}", prefix_, next_name_++); }

const Variable* BodyWriter::variable(std::string_view name) const {
  return find_variable(original_, name);
}

unsigned BodyWriter::register_size(std::string_view name) const {
  const Variable* found = variable(name);
  return found != nullptr && found->space == Space::reg ? type_size(found->type) : 0;
}

}  // namespace smemlab::ptx

#include "ptx/instructions.h"

#include <algorithm>

namespace smemlab::ptx {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_barrier(const Instruction& instruction) {
  return is_one_of(instruction.opcode, {"bar", "barrier"});
}

std::size_t call_target(const Instruction& call) {
  return !call.operands.empty() && call.operands.front().kind == Operand::Kind::list ? 1 : 0;
}

const Operand* accessed_address(const Instruction& instruction) {
  if (!is_one_of(instruction.opcode, {"ld", "st", "atom", "red"})) return nullptr;
  const auto found =
      std::ranges::find(instruction.operands, Operand::Kind::address, &Operand::kind);
  return found == instruction.operands.end() ? nullptr : &*found;
}

unsigned access_width(const Instruction& access) {
  const auto type = std::ranges::find_if(access.modifiers, type_size);
  if (type == access.modifiers.end()) return 0;
  const unsigned count = access.has("v4") ? 4 : access.has("v2") ? 2 : 1;
  return count * type_size(*type);
}

bool is_shared_space(std::string_view modifier) { return modifier.starts_with("shared"); }

bool names_shared_space(const Instruction& access) {
  return std::ranges::any_of(access.modifiers, is_shared_space);
}

bool names_other_space(const Instruction& access) {
  return std::ranges::any_of(access.modifiers, [](const std::string& modifier) {
    return is_one_of(modifier, {"global", "local", "const"}) || modifier.starts_with("param");
  });
}

}  // namespace smemlab::ptx

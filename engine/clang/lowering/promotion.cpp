#include "clang/lowering/promotion.h"

namespace smemlab::clang {

std::map<std::string, bool> register_variables(const ir::Function& function) {
  struct Uses {
    const ir::Type* type = nullptr;
    bool is_touched = false;
    bool is_steady = true;
  };
  std::map<std::string, Uses> candidates;
  const auto note = [&](const ir::Instruction& user, const ir::Value& operand) {
    const auto found = candidates.find(operand.name);
    if (operand.kind != ir::Value::Kind::local || found == candidates.end()) return;
    Uses& uses = found->second;
    const bool stores = user.opcode == "store" && &operand == &user.operands.back();
    const ir::Type* accessed = stores ? user.operands[0].type : user.type;
    if ((!stores && user.opcode != "load") || user.is_volatile || accessed != uses.type) {
      candidates.erase(found);
      return;
    }
    if (stores && uses.is_touched) uses.is_steady = false;
    uses.is_touched = true;
  };
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      if (instruction.opcode == "alloca" && instruction.operands.empty() &&
          !instruction.element->is_aggregate()) {
        candidates[instruction.result] = {instruction.element};
      } else if (instruction.opcode != "#dbg_declare") {
        for (const ir::Value& operand : instruction.operands) note(instruction, operand);
      }
    }
  }
  std::map<std::string, bool> variables;
  for (const auto& [name, uses] : candidates) variables[name] = uses.is_steady;
  return variables;
}

}  // namespace smemlab::clang

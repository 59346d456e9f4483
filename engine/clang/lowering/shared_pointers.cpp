#include "clang/lowering/shared_pointers.h"

#include "clang/lowering/promotion.h"

namespace smemlab::clang {

SharedPointers::SharedPointers(const ir::Module& module, const ir::Function& function)
    : module_(module) {
  for (const ir::Value& parameter : function.parameters) {
    if (!function.is_kernel && parameter.by_value == nullptr) names_.insert(parameter.name);
  }
  const std::map<std::string, bool> variables = register_variables(function);
  for (std::size_t before = SIZE_MAX; before != names_.size();) {
    before = names_.size();
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block.instructions) follow(instruction, variables);
    }
  }
}

void SharedPointers::follow(const ir::Instruction& instruction,
                            const std::map<std::string, bool>& variables) {
  const std::string& opcode = instruction.opcode;
  const std::vector<ir::Value>& operands = instruction.operands;
  if (opcode == "store") {
    if (variables.contains(operands.at(1).name) && contains(operands[0]))
      names_.insert(operands[1].name);
  } else if (instruction.type->kind == ir::Type::Kind::pointer && opcode != "alloca") {
    const bool passes_on =
        opcode == "getelementptr" || (opcode == "load" && variables.contains(operands.at(0).name));
    if (!passes_on || contains(operands.at(0))) names_.insert(instruction.result);
  }
}

bool SharedPointers::contains(const ir::Value& pointer) const {
  if (pointer.kind == ir::Value::Kind::local) return names_.contains(pointer.name);
  const ir::Global* global =
      pointer.kind == ir::Value::Kind::global ? module_.global(pointer.name) : nullptr;
  return global != nullptr && global->space == ir::Global::shared_space;
}

}  // namespace smemlab::clang

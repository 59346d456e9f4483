// Cooperative groups find the counter behind `grid.sync()` through two registers that the driver
// sets. Here a constant takes their place, so that a cooperative launch is an ordinary one.

#include "ptx/passes/body_writer.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {

void redirect_grid_workspace(Module& module) {
  bool is_used = false;
  for (Function& function : module.functions) {
    for (Instruction& instruction : function.body) {
      if (instruction.opcode != "mov" || instruction.operands.size() != 2) continue;
      const bool is_high = instruction.operands[1].name == "%envreg1";
      if (!is_high && instruction.operands[1].name != "%envreg2") continue;
      instruction.opcode = "ld";
      instruction.modifiers = {"const", "u32"};
      instruction.operands[1] = memory_at(grid_workspace, is_high ? 4 : 0);
      is_used = true;
    }
  }
  if (!is_used) return;
  module.variables.push_back({.space = Space::constant,
                              .name = grid_workspace,
                              .type = "u64",
                              .alignment = 8,
                              .linkage = "visible"});
}

}  // namespace smemlab::ptx

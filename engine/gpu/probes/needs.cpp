#include "gpu/probes/needs.h"

#include "ptx/instructions.h"

namespace smemlab::gpu {

bool may_poll(const ptx::Instruction& access) {
  if (access.opcode == "atom") return access.has("cas") || access.has("exch");
  return access.opcode == "ld" && access.semantics.order != model::MemoryOrder::weak;
}

ProbeNeeds::ProbeNeeds(const ptx::Module& module) {
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Instruction& instruction : function.body) {
      const model::Semantics& said = instruction.semantics;
      releases |= said.releases();
      releases_widely |= said.releases() && said.scope >= model::MemoryScope::device;
      polls |= may_poll(instruction);
      copies |= instruction.opcode == "st" && said.operation() == model::Operation::async_copy;
      shuffles |= instruction.opcode == "shfl";
    }
  }
}

}  // namespace smemlab::gpu

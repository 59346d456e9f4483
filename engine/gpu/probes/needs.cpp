#include "gpu/probes/needs.h"

#include "ptx/instructions.h"
#include "ptx/passes/reach.h"

namespace smemlab::gpu {

bool may_poll(const ptx::Instruction& access) {
  if (access.opcode == "atom") return access.has("cas") || access.has("exch");
  return access.opcode == "ld" && access.semantics.order != model::MemoryOrder::weak;
}

void ProbeNeeds::add(const ProbeNeeds& more) {
  releases |= more.releases;
  releases_widely |= more.releases_widely;
  polls |= more.polls;
  shuffles |= more.shuffles;
  copies |= more.copies;
}

std::map<std::string, ProbeNeeds> find_needs(const ptx::Module& module) {
  std::map<std::string, ProbeNeeds> own;
  bool copies = false;
  for (const ptx::Function& function : module.functions) {
    ProbeNeeds& needs = own[function.name];
    for (const ptx::Instruction& instruction : function.body) {
      const model::Semantics& said = instruction.semantics;
      needs.add({.releases = said.releases(),
                 .releases_widely = said.releases() && said.scope >= model::MemoryScope::device,
                 .polls = may_poll(instruction),
                 .shuffles = instruction.opcode == "shfl"});
      copies |= instruction.opcode == "st" && said.operation() == model::Operation::async_copy;
    }
  }
  std::map<std::string, ProbeNeeds> all = own;
  const ptx::Reach reach(module);
  for (const ptx::Function& kernel : module.functions) {
    if (!kernel.is_kernel) continue;
    const std::set<std::string> reached = reach.from(kernel.name);
    ProbeNeeds needs{.copies = copies};
    for (const std::string& name : reached) needs.add(own[name]);
    for (const std::string& name : reached) all[name].add(needs);
  }
  return all;
}

}  // namespace smemlab::gpu

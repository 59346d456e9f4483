#include "ptx/passes/flow.h"

#include <algorithm>
#include <set>

#include "ptx/instructions.h"

namespace smemlab::ptx {

bool ends_block(const Instruction& instruction) {
  return is_one_of(instruction.opcode, {"bra", "brx", "ret", "exit", "trap"});
}

std::vector<std::size_t> branch_targets(const Function& function, const Instruction& instruction) {
  std::vector<std::size_t> targets;
  if (!ends_block(instruction) || instruction.operands.empty()) return targets;
  const auto add = [&](const std::string& label) {
    const auto found = function.labels.find(label);
    if (found != function.labels.end()) targets.push_back(found->second);
  };
  const std::string& name = instruction.operands.back().name;
  add(name);
  if (const auto list = function.branch_targets.find(name); list != function.branch_targets.end()) {
    std::ranges::for_each(list->second, add);
  }
  return targets;
}

std::vector<BasicBlock> basic_blocks(const Function& function) {
  const std::vector<Instruction>& body = function.body;
  std::set<std::size_t> starts{0, body.size()};
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (ends_block(body[i])) starts.insert(i + 1);
    for (const std::size_t target : branch_targets(function, body[i])) starts.insert(target);
  }
  const std::vector<std::size_t> bounds(starts.begin(), starts.end());
  std::vector<BasicBlock> blocks;
  for (std::size_t i = 0; i + 1 < bounds.size(); ++i) {
    BasicBlock& block = blocks.emplace_back(BasicBlock{bounds[i], bounds[i + 1]});
    const Instruction& last = body[block.end - 1];
    std::vector<std::size_t> targets = branch_targets(function, last);
    if (!ends_block(last) || !last.guard.empty()) targets.push_back(block.end);
    for (const std::size_t target : targets) {
      if (target == body.size()) continue;
      block.successors.push_back(std::ranges::lower_bound(bounds, target) - bounds.begin());
    }
  }
  return blocks;
}

std::vector<std::vector<bool>> find_loops(const std::vector<BasicBlock>& blocks) {
  if (blocks.empty()) return {};
  // A depth-first walk finds the jumps back: those to a block that it has not yet left.
  std::map<std::size_t, std::vector<std::size_t>> jumps_back_to;
  std::vector<std::vector<std::size_t>> predecessors(blocks.size());
  std::vector<bool> entered(blocks.size());
  std::vector<bool> left(blocks.size());
  entered[0] = true;
  for (std::vector<std::pair<std::size_t, std::size_t>> path{{0, 0}}; !path.empty();) {
    const std::size_t block = path.back().first;
    const std::size_t way = path.back().second++;
    if (way == blocks[block].successors.size()) {
      left[block] = true;
      path.pop_back();
      continue;
    }
    const std::size_t next = blocks[block].successors[way];
    predecessors[next].push_back(block);
    if (entered[next] && !left[next]) jumps_back_to[next].push_back(block);
    if (!entered[next]) path.emplace_back(next, 0);
    entered[next] = true;
  }
  std::vector<std::vector<bool>> loops;
  for (auto& [head, open] : jumps_back_to) {
    std::vector<bool>& loop = loops.emplace_back(blocks.size());
    loop[head] = true;
    while (!open.empty()) {
      const std::size_t block = open.back();
      open.pop_back();
      if (loop[block]) continue;
      loop[block] = true;
      open.insert(open.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  return loops;
}

Writers find_writers(const Function& function) {
  Writers writers;
  for (std::size_t i = 0; i < function.body.size(); ++i) {
    const Instruction& instruction = function.body[i];
    if (instruction.operands.empty() || instruction.operands[0].kind == Operand::Kind::address ||
        ends_block(instruction) || instruction.opcode == "call" ||
        (is_barrier(instruction) && !instruction.has("red"))) {
      continue;
    }
    for_each_name(instruction.operands[0],
                  [&](const std::string& name) { writers[name].push_back(i); });
  }
  return writers;
}

const Variable* find_variable(const Function& function, std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const auto declares = [&](const Variable& variable) {
    if (!variable.range) return variable.name == name;
    if (variable.name != stem || stem == name || name.size() > stem.size() + 9) return false;
    return std::stoul(std::string(name.substr(stem.size()))) < *variable.range;
  };
  for (const auto* list : {&function.parameters, &function.variables}) {
    if (const auto found = std::ranges::find_if(*list, declares); found != list->end()) {
      return &*found;
    }
  }
  return nullptr;
}

void insert(Function& function, const Insertions& insertions) {
  if (insertions.empty()) return;
  std::vector<Instruction> body;
  std::vector<std::size_t> moved_to;
  for (std::size_t at = 0; at < function.body.size(); ++at) {
    moved_to.push_back(body.size());
    if (const auto added = insertions.find(at); added != insertions.end()) {
      body.insert(body.end(), added->second.begin(), added->second.end());
    }
    body.push_back(std::move(function.body[at]));
  }
  moved_to.push_back(body.size());
  for (auto& [name, index] : function.labels) index = moved_to[index];
  function.body = std::move(body);
}

Operand add_register(Function& function, const std::string& type) {
  const std::string name = "%smemlab_link_" + std::to_string(function.variables.size()) + "_";
  function.variables.push_back(
      {.name = name, .type = type, .alignment = std::max(type_size(type), 1U)});
  return {.name = name};
}

std::vector<Variable*> shared_variables(Module& module) {
  std::vector<Variable*> shared;
  const auto collect = [&](std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
      if (variable.space == Space::shared) shared.push_back(&variable);
    }
  };
  for (Function& function : module.functions) collect(function.variables);
  collect(module.variables);
  return shared;
}

}  // namespace smemlab::ptx

#include "ptx/passes/reach.h"

#include <algorithm>
#include <vector>

#include "ptx/instructions.h"

namespace smemlab::ptx {
namespace {

/// Stands for the target of every indirect call.
constexpr const char* any_function = "*";

}  // namespace

Reach::Reach(const Module& module) {
  uses_[any_function];
  for (const Variable& variable : module.variables) uses_[variable.name];
  for (const Function& function : module.functions) {
    uses_[function.name];
    if (!function.is_kernel) device_functions_.insert(function.name);
    for (const Variable& variable : function.variables) {
      if (variable.space != Space::shared) continue;
      uses_[variable.name];
      uses_[function.name].insert(variable.name);
    }
  }
  for (const Variable& variable : module.variables) {
    for (const Relocation& address : variable.relocations)
      add_address(variable.name, address.symbol);
  }
  for (const Function& function : module.functions) {
    for (const Instruction& instruction : function.body) add_uses(function, instruction);
  }
}

void Reach::add_uses(const Function& function, const Instruction& instruction) {
  if (instruction.opcode != "call") {
    for_each_name(instruction, [&](const std::string& name) { add_address(function.name, name); });
    return;
  }
  const std::size_t index = call_target(instruction);
  if (index == instruction.operands.size()) return;
  const std::string& target = instruction.operands[index].name;
  uses_[function.name].insert(device_functions_.contains(target) ? target : any_function);
}

void Reach::add_address(const std::string& user, const std::string& symbol) {
  if (device_functions_.contains(symbol)) {
    uses_[any_function].insert(symbol);
  } else if (uses_.contains(symbol)) {
    uses_[user].insert(symbol);
  }
}

std::set<std::string> Reach::from(const std::string& function) const {
  std::set<std::string> reached{function};
  for (std::vector<const std::string*> waiting{&function}; !waiting.empty();) {
    const std::string& user = *waiting.back();
    waiting.pop_back();
    for (const std::string& name : uses_.at(user)) {
      if (reached.insert(name).second) waiting.push_back(&name);
    }
  }
  return reached;
}

bool Reach::calls_through_pointers() const {
  return std::ranges::any_of(uses_,
                             [](const auto& user) { return user.second.contains(any_function); });
}

bool Reach::has_unbounded_calls() const {
  if (calls_through_pointers()) return true;
  // What remains once leaves have been pruned again and again is a cycle.
  std::set<std::string> left = device_functions_;
  const auto is_leaf = [&](const std::string& function) {
    return std::ranges::none_of(uses_.at(function),
                                [&](const std::string& name) { return left.contains(name); });
  };
  while (std::erase_if(left, is_leaf) != 0) {
  }
  return !left.empty();
}

}  // namespace smemlab::ptx

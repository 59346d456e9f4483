#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.h"

/// How control and values move through a function.
namespace smemlab::ptx {

struct BasicBlock {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<std::size_t> successors;
};

bool ends_block(const Instruction& instruction);

/// In the order of the body.
std::vector<BasicBlock> basic_blocks(const Function& function);

/// Each loop, as whether each block belongs to it. The blocks of an inner loop belong to the outer
/// one too.
std::vector<std::vector<bool>> find_loops(const std::vector<BasicBlock>& blocks);

/// The instructions that a branch may lead to; none for any other instruction.
std::vector<std::size_t> branch_targets(const Function& function, const Instruction& instruction);

/// For each register, the instructions that may write it.
using Writers = std::map<std::string, std::vector<std::size_t>, std::less<>>;
Writers find_writers(const Function& function);

/// The declaration of a register, parameter or other variable of a function; null if it has none.
const Variable* find_variable(const Function& function, std::string_view name);

/// Instructions to add to a body, by the index of the one that they go before.
using Insertions = std::map<std::size_t, std::vector<Instruction>>;
/// A label of that instruction then leads to the first that was added.
void insert(Function& function, const Insertions& insertions);
/// Declares a register with a name of its own. `type` is "b64", "pred" or the like.
Operand add_register(Function& function, const std::string& type);

/// Those of the functions too.
std::vector<Variable*> shared_variables(Module& module);

}  // namespace smemlab::ptx

#include "sim/decode/dataflow.h"

#include <algorithm>
#include <span>
#include <utility>

#include "ptx/instructions.h"

namespace smemlab::sim {
namespace {

/// A result that is handed on more often than this counts as used.
constexpr unsigned most_copies = 16;

bool only_copies(const ptx::Instruction& instruction) {
  return instruction.opcode == "mov" ||
         (ptx::is_one_of(instruction.opcode, {"ld", "st"}) && instruction.has("param"));
}

}  // namespace

Dataflow::Dataflow(const ptx::Function& function, const std::vector<BasicBlock>& blocks) {
  for (const auto* list : {&function.parameters, &function.results, &function.variables}) {
    for (const ptx::Variable& variable : *list) {
      if (variable.space == ptx::Space::param) parameter_sizes_[variable.name] = variable.size();
    }
  }
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const BasicBlock& block = blocks[index];
    for (std::size_t at = block.begin; at < block.end; ++at) note(function.body[at], index);
    const bool returns =
        block.begin == block.end ? !block.next : function.body[block.end - 1].opcode == "ret";
    if (!returns) continue;
    for (const ptx::Variable& result : function.results) {
      note_read(result.name, index).is_result = true;
    }
  }
  find_unassigned(function, blocks);
}

bool Dataflow::has_destination(const ptx::Instruction& instruction) const {
  if (instruction.operands.empty()) return false;
  const ptx::Operand& first = instruction.operands.front();
  if (first.kind == ptx::Operand::Kind::address) {
    return instruction.opcode == "st" && parameter_sizes_.contains(first.name);
  }
  if (instruction.opcode == "call") return first.kind == ptx::Operand::Kind::list;
  if (ptx::is_barrier(instruction)) return instruction.has("red");
  return !is_branch(instruction) && instruction.opcode != "nanosleep";
}

bool Dataflow::assigns_whole(const ptx::Instruction& instruction) const {
  if (!instruction.guard.empty()) return false;
  const ptx::Operand& first = instruction.operands.front();
  if (first.kind != ptx::Operand::Kind::address) return true;
  const std::uint64_t size = parameter_sizes_.at(first.name);
  return size >= b32.bytes() && !instruction.modifiers.empty() &&
         size == ptx::type_size(instruction.modifiers.back());
}

Dataflow::Uses& Dataflow::uses_of(std::string_view name) {
  const auto [entry, is_new] = uses_.try_emplace(name);
  if (is_new) names_.push_back(name);
  return entry->second;
}

Dataflow::Uses& Dataflow::note_read(std::string_view name, std::size_t block) {
  Uses& uses = uses_of(name);
  if (uses.assigned_in.empty() || uses.assigned_in.back() != block) uses.needed_by.push_back(block);
  return uses;
}

void Dataflow::note(const ptx::Instruction& instruction, std::size_t block) {
  const auto read = [&](const std::string& name) {
    note_read(name, block).readers.push_back(&instruction);
  };
  for (const ptx::VariablePiece& piece : instruction.variables)
    uses_of(piece.storage).is_watched = true;
  if (instruction.mark) {
    for (const ptx::Operand& subscript : instruction.mark->subscripts)
      ptx::for_each_name(subscript, read);
  }
  const bool writes = has_destination(instruction);
  if (!instruction.guard.empty()) read(instruction.guard);
  for (const ptx::Operand& operand : std::span(instruction.operands).subspan(writes ? 1 : 0)) {
    ptx::for_each_name(operand, read);
  }
  if (!writes) return;
  const bool whole = assigns_whole(instruction);
  ptx::for_each_name(instruction.operands.front(), [&](const std::string& name) {
    Uses& uses = uses_of(name);
    uses.writes += whole ? 1 : 2;
    if (whole) uses.assigned_in.push_back(block);
  });
}

// From each block that needs a name, looks for a way back to the start that doesn't assign it.
void Dataflow::find_unassigned(const ptx::Function& function,
                               const std::vector<BasicBlock>& blocks) {
  std::vector<std::vector<std::size_t>> predecessors(blocks.size());
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    for (const std::size_t target : blocks[index].targets) predecessors[target].push_back(index);
    if (const auto next = blocks[index].next) predecessors[*next].push_back(index);
  }
  for (const ptx::Variable& parameter : function.parameters) {
    Uses& uses = uses_of(parameter.name);
    uses.needed_by.clear();
    ++uses.writes;
  }
  std::vector<const Uses*> searched_for(blocks.size());
  for (const std::string_view name : names_) {
    Uses& uses = uses_.at(name);
    std::vector<std::size_t>& pending = uses.needed_by;
    while (uses.writes != 0 && !pending.empty() && pending.back() != 0) {
      const std::size_t block = pending.back();
      pending.pop_back();
      for (const std::size_t before : predecessors[block]) {
        if (std::exchange(searched_for[before], &uses) == &uses) continue;
        if (!std::ranges::binary_search(uses.assigned_in, before)) pending.push_back(before);
      }
    }
    if (pending.empty()) continue;
    unassigned_.push_back(name);
    uses.writes += 2;
  }
}

bool Dataflow::written_once(std::string_view name) const {
  const auto found = uses_.find(name);
  return found != uses_.end() && found->second.writes == 1;
}

bool Dataflow::is_temporary(std::string_view name) const {
  return written_once(name) && uses_.at(name).readers.size() == 1 && !uses_.at(name).is_watched &&
         !uses_.at(name).is_result;
}

std::vector<std::string_view> Dataflow::copies_of(std::string_view name) const {
  std::vector copies{name};
  for (std::size_t next = 0; next < std::min<std::size_t>(copies.size(), most_copies); ++next) {
    for (const ptx::Instruction* reader : uses_.at(copies[next]).readers) {
      const std::string_view to =
          reader->operands.empty() ? "" : std::string_view(reader->operands[0].name);
      if (reader->opcode == "mov" && !to.empty() && std::ranges::count(copies, to) == 0)
        copies.push_back(to);
    }
  }
  return copies;
}

bool Dataflow::is_read_whole(std::string_view name) const {
  return std::ranges::none_of(uses_.at(name).readers, [](const ptx::Instruction* reader) {
    return (reader->opcode == "st" && reader->has("param") && reader->operands[0].value != 0) ||
           std::ranges::count(reader->operands, ptx::Operand::Kind::vector, &ptx::Operand::kind) !=
               0;
  });
}

Fate Dataflow::fate(const ptx::Instruction& instruction) const {
  unsigned steps_left = most_copies;
  return has_destination(instruction) ? fate(instruction, steps_left) : Fate::ignored;
}

Fate Dataflow::fate(const ptx::Instruction& instruction, unsigned& steps_left) const {
  if (steps_left == 0 || !has_destination(instruction)) return Fate::used;
  --steps_left;
  Fate found = Fate::ignored;
  ptx::for_each_name(instruction.operands.front(), [&](const std::string& name) {
    const Uses& uses = uses_.at(name);
    if (uses.is_result) found = std::max(found, Fate::returned);
    for (const ptx::Instruction* reader : uses.readers) {
      const bool copies = only_copies(*reader) && reader->guard.empty();
      found = std::max(found, copies ? fate(*reader, steps_left) : Fate::used);
    }
  });
  return found;
}

}  // namespace smemlab::sim

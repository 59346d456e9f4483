#include "ptx/instructions.h"

#include <algorithm>

#include "ptx/opcodes.h"

namespace smemlab::ptx {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_barrier(const Instruction& instruction) {
  return classify(instruction).family == Family::barrier;
}

bool is_block_barrier(const Instruction& instruction) {
  return is_barrier(instruction) && !instruction.has("warp") &&
         instruction.operands.size() == (instruction.has("red") ? 3 : 1);
}

bool is_fence(const Instruction& instruction) {
  return classify(instruction).family == Family::fence;
}

bool is_exchange(const Instruction& instruction) {
  return classify(instruction).family == Family::exchange;
}

namespace {

model::Operation operation_of(const Instruction& atomic) {
  using enum model::Operation;
  if (atomic.has("cas")) return compare_and_swap;
  if (atomic.has("exch")) return exchange;
  return atomic.has("add") || atomic.has("inc") || atomic.has("dec") ? count : other;
}

}  // namespace

model::Semantics semantics_of(const Instruction& instruction) {
  using Order = model::MemoryOrder;
  using Scope = model::MemoryScope;
  model::Semantics semantics;
  if (is_barrier(instruction) && !instruction.has("warp")) {
    semantics.unaligned = instruction.opcode == "barrier" && !instruction.has("aligned");
    if (!is_block_barrier(instruction)) {
      semantics.order = instruction.has("arrive") ? Order::release : Order::acq_rel;
    }
  }
  if (accessed_address(instruction) == nullptr && !is_fence(instruction)) return semantics;
  if (is_one_of(instruction.opcode, {"atom", "red"})) {
    semantics.order = Order::relaxed;
    semantics.scope = Scope::device;
    semantics.number = static_cast<std::uint8_t>(operation_of(instruction));
  } else if (is_fence(instruction)) {
    semantics.order = instruction.opcode == "membar" ? Order::seq_cst : Order::acq_rel;
  }
  for (const auto& [word, order] : {std::pair("volatile", Order::is_volatile),
                                    {"relaxed", Order::relaxed},
                                    {"acquire", Order::acquire},
                                    {"release", Order::release},
                                    {"acq_rel", Order::acq_rel},
                                    {"sc", Order::seq_cst}}) {
    if (instruction.has(word)) semantics.order = order;
  }
  for (const auto& [word, scope] : {std::pair("cta", Scope::block),
                                    {"cluster", Scope::cluster},
                                    {"gpu", Scope::device},
                                    {"gl", Scope::device},
                                    {"sys", Scope::system}}) {
    if (instruction.has(word)) semantics.scope = scope;
  }
  return semantics;
}

std::size_t call_target(const Instruction& call) {
  return !call.operands.empty() && call.operands.front().kind == Operand::Kind::list ? 1 : 0;
}

const Operand* accessed_address(const Instruction& instruction) {
  if (classify(instruction).family != Family::access) return nullptr;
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

#include "sim/decode/unset.h"

#include <cstring>

#include "model/values.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/reach.h"
#include "sim/follow/follower.h"
#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

/// 12,345.68 as a float.
constexpr u64 garbage = 0x4640'E6B7'4640'E6B7;

/// The user's variable that an unassigned register stands for: `no_id` for one that is never
/// assigned, which the debug info leaves out. Nothing for a register of the compiler's own, such as
/// padding.
std::optional<model::Id> variable_in(const ptx::Function& function, const Dataflow& dataflow,
                                     std::string_view name) {
  if (!function.is_users || !name.starts_with('%') || !dataflow.is_read_whole(name))
    return std::nullopt;
  for (const std::string_view copy : dataflow.copies_of(name)) {
    const auto home = std::ranges::find(function.homes, copy, &ptx::Home::storage);
    if (home != function.homes.end()) return home->variable;
  }
  return name.starts_with("%rs") ? std::nullopt : std::optional(model::no_id);
}

/// Counts the members that cover each byte of a type.
void count_members(const model::Program& program, model::Id id, std::span<u8> bytes) {
  const model::Type& type = program.types[id];
  bytes = bytes.first(std::min<std::size_t>(type.size, bytes.size()));
  if (type.kind == model::Type::Kind::array) {
    const std::size_t stride = std::max(program.types[type.element].size, 1U);
    for (std::size_t at = 0; at < bytes.size(); at += stride)
      count_members(program, type.element, bytes.subspan(at));
  } else if (type.kind == model::Type::Kind::structure) {
    for (const model::Member& member : type.members)
      count_members(program, member.type,
                    bytes.subspan(std::min<std::size_t>(member.offset, bytes.size())));
  } else {
    for (u8& count : bytes) count = std::min(count + 1, 2);
  }
}

/// Padding has no value, and of a union or of bit-fields a part may rightly stay unset.
UnsetVariable unset_variable(const model::Program& program, model::Id variable,
                             std::uint32_t offset, std::uint32_t room) {
  const model::Id type = program.variables[variable].type;
  std::vector<u8> counts(std::min(program.types[type].size, room));
  count_members(program, type, counts);
  UnsetVariable unset{variable, offset, static_cast<std::uint32_t>(counts.size())};
  unset.bits.resize(((offset % 4) + counts.size() + 3) / 4);
  for (std::size_t byte = 0; byte < counts.size(); ++byte) {
    const std::size_t at = (offset % 4) + byte;
    if (counts[byte] == 1) unset.bits[at / 4] |= 0xFFU << (8 * (at % 4));
  }
  return unset;
}

/// `op->immediate` is the variable.
const Op* run_unset_register(Machine& machine, const Op* op) {
  broadcast(machine.registers, op->slots[0], garbage, machine.lanes);
  machine.bad_values.unset_register(op->slots[0], static_cast<model::Id>(op->immediate));
  if (Follower* follower = machine.rerun.follower)
    follower->unset_register(machine, op->slots[0], static_cast<model::Id>(op->immediate));
  return op + 1;
}

const Op* run_unset_stack(Machine& machine, const Op* op) {
  for (const UnsetVariable& variable : machine.frame->routine->unset_variables) {
    const std::uint32_t start = machine.frame->local_start + variable.offset;
    u8* first = machine.warp->stacks.of(lowest_lane(machine.lanes)) + start;
    for (std::uint32_t byte = 0; byte < variable.size; ++byte)
      first[byte] = static_cast<u8>(garbage >> (8 * ((start + byte) % 4)));
    for_each_lane(machine.lanes & (machine.lanes - 1), [&](unsigned lane) {
      std::memcpy(machine.warp->stacks.of(lane) + start, first, variable.size);
    });
    machine.bad_values.unset_stack(variable);
    if (Follower* follower = machine.rerun.follower) follower->unset_stack(machine, variable);
  }
  return op + 1;
}

}  // namespace

void start_variables(Decoder& decoder, const Dataflow& dataflow) {
  constexpr std::uint32_t largest_stack = 512U << 10;
  const ptx::Function& function = decoder.function();
  Registers& registers = decoder.registers();
  for (const std::string_view unassigned : dataflow.unassigned()) {
    const std::string name(unassigned);
    const ptx::Variable* declared = registers.declaration(name);
    if (declared == nullptr || !Registers::can_hold(*declared)) continue;
    const auto variable = variable_in(function, dataflow, name);
    for (const Slot slot : registers.all_of(name)) {
      decoder.emit(variable ? Op{.run = run_unset_register, .slots = {slot}, .immediate = *variable}
                            : duplication(slot, registers.constant(0, slot.type)));
    }
  }
  Routine& routine = decoder.routine();
  for (const ptx::Home& home : function.homes) {
    const auto start = decoder.local_offset(home.storage);
    if (!start || !home.offset || *start + *home.offset >= routine.local_bytes ||
        routine.local_bytes > largest_stack)
      continue;
    const std::uint32_t offset = *start + *home.offset;
    routine.unset_variables.push_back(unset_variable(
        decoder.code().image().program(), home.variable, offset, routine.local_bytes - offset));
  }
  if (!routine.unset_variables.empty()) decoder.emit({.run = run_unset_stack});
}

bool may_use_unset_variables(const ptx::Image& image, const model::Kernel& kernel) {
  const std::set<std::string> reached = ptx::Reach(image.module).from(kernel.symbol);
  return std::ranges::any_of(image.module.functions, [&](const ptx::Function& function) {
    if (!function.is_users || !reached.contains(function.name)) return false;
    if (std::ranges::any_of(function.homes,
                            [](const ptx::Home& home) { return home.offset.has_value(); }))
      return true;
    const Dataflow dataflow(function, order_blocks(function, false));
    return std::ranges::any_of(dataflow.unassigned(), [&](std::string_view name) {
      return ptx::find_variable(function, name) != nullptr && variable_in(function, dataflow, name);
    });
  });
}

}  // namespace smemlab::sim

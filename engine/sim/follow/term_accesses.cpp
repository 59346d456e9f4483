// What an access does to terms. A load of what nothing has stored starts a formula.
#include <cstring>

#include "sim/follow/term_follower.h"
#include "sim/follow/term_operations.h"
#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

/// Beyond that, only the watched addresses are followed.
constexpr std::uint64_t most_followed_global_bytes = std::uint64_t{8} << 20;

/// In `OfBlock::stacks`.
std::uint64_t stack_place(const Machine& machine, unsigned lane, std::uint64_t offset) {
  return (std::uint64_t{machine.warp->thread(lane)} << 32) + offset;
}

/// Gives the term the array and the offset of a shared address. False if it is outside that array.
bool place_in_array(const model::Launch& launch, model::MemoryAddress address,
                    formula::Term& term) {
  const auto holds = [&](const model::Placement& placed) {
    return address.offset() >= placed.offset &&
           address.offset() + term.size <= std::int64_t{placed.offset} + placed.size;
  };
  const model::Placement* placed = launch.placement(address.origin());
  if (const auto found = std::ranges::find_if(launch.placements, holds);
      placed == nullptr && found != launch.placements.end())
    placed = &*found;
  term.operands[1] = placed == nullptr ? model::no_id : placed->array;
  term.operands[2] =
      static_cast<std::uint32_t>(address.offset() - (placed == nullptr ? 0 : placed->offset));
  return placed != nullptr && holds(*placed);
}

/// Some of the bytes of a leaf that has no place yet.
formula::Term slice_of(formula::Term leaf, unsigned offset, unsigned size) {
  leaf.bits = formula::low_bytes(leaf.bits >> (8 * offset), size);
  leaf.size = static_cast<std::uint8_t>(size);
  return leaf;
}

}  // namespace

formula::TermId TermFollower::load_global(Machine& machine, Address address, formula::Term leaf) {
  const Allocation* allocation = machine.memory.nearest(address);
  const std::vector<model::Buffer>& buffers = machine.launch.buffers;
  const model::Buffer* best = nullptr;
  // Two parameters may point into one allocation.
  for (const model::Buffer& buffer : buffers) {
    if (allocation != nullptr && allocation->holds(buffer.address, 1) &&
        (best == nullptr || (buffer.address <= address &&
                             (best->address > address || buffer.address > best->address))))
      best = &buffer;
  }
  if (best == nullptr || !std::in_range<i32>(static_cast<i64>(address - best->address))) return 0;
  leaf.op = formula::Operator::element;
  leaf.operands = {static_cast<u32>(best - buffers.data()),
                   static_cast<u32>(address - best->address), machine.launch.index};
  return graph_.add(leaf);
}

/// `leaf` has the value that was loaded.
formula::TermId TermFollower::load(Machine& machine, unsigned lane, Address address,
                                   formula::Term leaf) {
  if (is_near(address, local_window)) {
    return block_->stacks.load(graph_, stack_place(machine, lane, address - local_window),
                               leaf.size, leaf.bits, [](unsigned, unsigned) { return TermId{0}; });
  }
  const auto shared = as_shared(address, machine.origins);
  const auto unknown = [&](unsigned offset, unsigned size) {
    formula::Term part = slice_of(leaf, offset, size);
    if (!shared) return load_global(machine, address + offset, part);
    part.op = formula::Operator::unwritten;
    part.detail =
        place_in_array(machine.launch, {shared->origin(), shared->offset() + offset}, part) ? 0 : 1;
    return graph_.add(part);
  };
  return (shared ? block_->shared : global_)
      .load(graph_, shared ? shared->offset() : address, leaf.size, leaf.bits, std::cref(unknown));
}

/// `stored` has the value, which `value` made.
void TermFollower::store(Machine& machine, unsigned lane, Address address, TermId value,
                         formula::Term stored) {
  const unsigned size = stored.size;
  if (is_near(address, local_window))
    return block_->stacks.store(stack_place(machine, lane, address - local_window), size, value);
  if (address % size != 0) return;
  if (const auto shared = as_shared(address, machine.origins)) {
    if (!model::takes_place(shared->offset(), size, machine.shared.size())) return;
    stored.operands[0] = value != 0 ? value : graph_.add(stored);
    stored.op = formula::Operator::stored;
    place_in_array(machine.launch, *shared, stored);
    return block_->shared.store(shared->offset(), size, graph_.add(stored));
  }
  const auto watched = watched_.lower_bound(address & ~Address{7});
  const bool is_near_watched = watched != watched_.end() && *watched / 8 == address / 8;
  if (const auto within = watched_.lower_bound(address);
      within != watched_.end() && *within < address + size)
    last_store_ = {machine.block, machine.warp->thread(lane), stored.location()};
  if (is_near_watched || global_.bytes() < most_followed_global_bytes || global_.has(address, size))
    global_.store(address, size, value);
}

formula::TermId TermFollower::result(Address address, unsigned size, std::uint64_t bits) {
  if (!global_.has(address, size)) return 0;
  const TermId term =
      global_.load(graph_, address, size, bits, [](unsigned, unsigned) { return TermId{0}; });
  return term != 0 ? term : graph_.add({.bits = bits, .size = static_cast<u8>(size)});
}

void TermFollower::unset_stack(Machine& machine, const UnsetVariable& variable) {
  constexpr std::uint32_t most_bytes = 1024;
  const std::uint32_t start = machine.frame->local_start + variable.offset;
  const u8* bytes = machine.warp->stacks.of(lowest_lane(machine.lanes));
  for (std::uint32_t at = start, end = start + std::min(variable.size, most_bytes); at < end;) {
    const u8 size = at % 8 == 0 && at + 8 <= end ? 8 : at % 4 == 0 && at + 4 <= end ? 4 : 1;
    formula::Term leaf{
        .operands = {variable.variable}, .op = formula::Operator::unset, .size = size};
    std::memcpy(&leaf.bits, bytes + at, size);
    const TermId term = graph_.add(leaf);
    for_each_lane(machine.lanes, [&](unsigned lane) {
      block_->stacks.store(stack_place(machine, lane, at), size, term);
    });
    at += size;
  }
}

const Op* TermFollower::transfer(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const LaneMask lanes = machine.lanes;
  const bool loads = op->flow == Flow::load;
  const Operand bases = read(frame, op->slots[0], 0);
  const Op* next = op->run(machine, op);
  for (unsigned index = 0; index < op->mode.variant; ++index) {
    const Slot slot = op->slots[1 + index];
    const Operand values = read(frame, slot, loads ? 0 : lanes);
    formula::Term own{.kind = kind_of(slot.type), .size = static_cast<u8>(slot.type.bytes())};
    own.place_at(locate(machine, frame, op));
    Row<TermId> loaded{};
    for_each_lane(lanes, [&](unsigned lane) {
      const Address address = bases.bits[lane] + op->immediate + (index * own.size);
      own.bits = formula::low_bytes(values.bits[lane], own.size);
      if (loads) {
        loaded[lane] = load(machine, lane, address, own);
      } else {
        store(machine, lane, address, values.terms[lane], own);
      }
    });
    if (loads) frame.terms.set(shadow_key(slot), loaded, lanes);
  }
  return next;
}

const Op* TermFollower::update(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const LaneMask lanes = machine.lanes;
  const Type type = op->mode.type;
  const Operand bases = read(frame, op->slots[0], lanes);
  const Operand first = read(frame, op->slots[2], lanes);
  const Operand second = read(frame, op->slots[3], lanes);
  const Op* next = op->run(machine, op);
  const Operand found = read(frame, op->slots[1], 0);
  formula::Term step = update_of(*op, graph_);
  step.place_at(locate(machine, frame, op));
  formula::Term own{.kind = step.kind, .size = static_cast<u8>(type.bytes())};
  own.place_at(step.location());
  const model::Operation operation = op->source->semantics.operation();
  Row<TermId> befores{};
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = bases.bits[lane] + op->immediate;
    const u64 before = own.bits = formula::low_bytes(found.bits[lane], own.size);
    befores[lane] = load(machine, lane, address, own);
    const u64 is_shared = as_shared(address, machine.origins) ? 1 : 0;
    const u64 after = type.is_integer() && step.op == formula::Operator::add
                          ? before + first.bits[lane]
                          : op->scalar({found.bits[lane], first.bits[lane], second.bits[lane],
                                        is_shared, op->mode});
    own.bits = formula::low_bytes(after, own.size);
    if (operation == model::Operation::compare_and_swap ||
        operation == model::Operation::exchange) {
      if (operation == model::Operation::exchange || found.bits[lane] == first.bits[lane])
        store(machine, lane, address, second.terms[lane], own);
      return;
    }
    // A count is due to the value that chose its bin.
    TermId reason = first.terms[lane] == 0 ? bases.terms[lane] : 0;
    while (graph_[reason].links() != 0) {
      const auto& operands = graph_[reason].operands;
      reason = graph_[reason].links() == 1 || is_data(operands[0]) ? operands[0] : operands[1];
    }
    TermId operand = or_number(first, lane);
    if (graph_[reason].op == formula::Operator::element) operand = because(operand, reason);
    const std::array operands{or_number(befores[lane], before, type), operand};
    store(machine, lane, address, operate(step, after, operands, type.is_pair()), own);
  });
  frame.terms.set(shadow_key(op->slots[1]), befores, lanes);
  return next;
}

}  // namespace smemlab::sim

#include "sim/instructions/spaces.h"

#include "sim/instructions/patterns.h"

namespace smemlab::sim {
namespace {

u8* local_bytes(Machine& machine, unsigned lane, Address address, unsigned width) {
  const Address offset = address - local_window;
  const bool inside =
      offset < machine.frame->local_end && offset + width <= machine.frame->local_end;
  return inside ? machine.warp->stacks.of(lane) + offset : nullptr;
}

void report_stray(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                  unsigned lane) {
  const Address address = row<u64>(machine.registers, op->slots[0])[lane] + op->immediate;
  model::StrayAccess stray{.site = op->source->site,
                           .path = machine.frame->path,
                           .thread = machine.warp->thread(lane),
                           .writes = kind != model::EventKind::load,
                           .misaligned = peek(machine, lane, address, width) != nullptr,
                           .width = static_cast<u8>(width)};
  if (is_near(address, local_window)) {
    stray.space = model::Space::local;
    stray.start = local_window;
    stray.size = machine.frame->local_end;
    const Frame* home = machine.frame;
    while (home != nullptr && home->routine->local_bytes == 0) home = home->caller;
    if (home != nullptr && !home->routine->unset_variables.empty() && address >= local_window)
      stray.last_variable =
          std::ranges::max_element(home->routine->unset_variables, {}, &UnsetVariable::offset)
              ->variable;
  } else if (const Allocation* allocation = machine.memory.nearest(address)) {
    if (allocation->kind == Allocation::Kind::constant) stray.space = model::Space::constant;
    stray.start = allocation->address;
    stray.size = allocation->size;
  }
  stray.offset = static_cast<i64>(address - stray.start);
  machine.recorder.stray(stray);
}

/// Whether an access goes through the machine's speculation.
bool is_speculative(const Machine& machine, const Allocation& allocation, model::EventKind kind) {
  // Kernels read their arguments, which are constant memory, past any speculation.
  const bool known = allocation.written_in == machine.launch.index &&
                     allocation.kind != Allocation::Kind::constant;
  if (!known && kind != model::EventKind::load) {
    machine.require_turn();
    allocation.written_in = machine.launch.index;
  }
  return known && machine.speculation != nullptr;
}

/// The usual case, without a branch for each lane: all accesses are aligned, and lie in `bytes`,
/// whose generic address is `start`. Returns false if they don't.
bool find_all_within(const Row<u64>& addresses, unsigned width, Address start, std::span<u8> bytes,
                     Targets& targets) {
  const u64 last = u64{bytes.size()} - width;
  u64 offsets = 0;
  u64 margins = last;
  for (const u64 address : addresses) {
    offsets |= address - start;
    margins |= last - (address - start);
  }
  if (static_cast<i64>(offsets | margins) < 0 || ((offsets | start) & (width - 1)) != 0)
    return false;
#pragma omp simd
  for (unsigned lane = 0; lane < warp_size; ++lane)
    targets.bytes[lane] = bytes.data() + (addresses[lane] - start);
  return true;
}

/// For running lanes that all reach one piece of memory. Returns false if they don't.
SMEMLAB_WIDE_VECTORS bool find_together(Machine& machine, const Op* op, model::EventKind kind,
                                        unsigned width, Targets& targets) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const LaneMask lanes = machine.lanes;
  const u64 lowest = bases[lowest_lane(lanes)];
  const u64 displacement = op->immediate;
  const Address first = lowest + displacement;
  // A lane that is not running stands where the first one does.
  Row<u64> addresses;
#pragma omp simd
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const u64 running = u64{0} - u64{(lanes & lane_bits[lane]) != 0};
    addresses[lane] = first + ((bases[lane] - lowest) & running);
  }
  const auto tell = [&](Row<model::MemoryAddress>& told, model::MemoryAddress of_first) {
    const auto at = [&](unsigned lane) {
      return of_first.moved(static_cast<i64>(addresses[lane] - first));
    };
    if (lanes != all_lanes)
      return for_each_lane(lanes,
                           [&, next = told.data()](unsigned lane) mutable { *next++ = at(lane); });
#pragma omp simd
    for (unsigned lane = 0; lane < warp_size; ++lane) told[lane] = at(lane);
    targets.pattern = pattern_of(bases);
  };
  if (const auto shared = as_shared(first, machine.origins)) {
    if (!find_all_within(addresses, width, first - shared->offset(), machine.shared, targets))
      return false;
    targets.shared = lanes;
    tell(machine.shared_addresses, *shared);
    return true;
  }
  const Allocation* near = is_near(first, local_window) ? nullptr : machine.memory.nearest(first);
  if (near == nullptr ||
      !find_all_within(addresses, width, near->address, {near->bytes, near->size}, targets))
    return false;
  if (is_speculative(machine, *near, kind)) targets.speculative = lanes;
  if (near->kind == Allocation::Kind::constant) return true;
  targets.global = lanes;
  tell(machine.global_addresses, {model::no_id, static_cast<i64>(first)});
  return true;
}

/// Finds the lanes whose addresses are shared, and their targets.
void find_shared(Machine& machine, const Op* op, unsigned width, Targets& targets) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const i64 displacement = op->immediate;
  const model::Id origins = machine.origins;
  u8* const memory = machine.shared.data();
  const auto size = static_cast<u32>(machine.shared.size());
  model::MemoryAddress* next = machine.shared_addresses.data();
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const auto address = as_shared(bases[lane] + displacement, origins);
    if (!address) return;
    *next++ = *address;
    const i64 offset = address->offset();
    targets.shared |= lane_bits[lane];
    targets.bytes[lane] = model::takes_place(offset, width, size) ? memory + offset : nullptr;
  });
}

/// For the lanes whose addresses are not shared. Returns whether any left its own stack.
bool find_unshared(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                   LaneMask lanes, Targets& targets) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const i64 displacement = op->immediate;
  const Allocation* allocation = nullptr;
  Address start = 0;
  u64 starts = 0;            // how many addresses of `allocation` an access can start at
  LaneMask speculative = 0;  // all lanes or none, for `allocation`
  model::MemoryAddress* next = machine.global_addresses.data();
  for_each_lane(lanes, [&](unsigned lane) {
    const Address address = bases[lane] + displacement;
    u8* bytes = nullptr;
    if (address - start < starts) {
      targets.speculative |= speculative & lane_bits[lane];
      bytes = allocation->bytes + (address - start);
    } else if (is_near(address, local_window)) {
      bytes = local_bytes(machine, lane, address, width);
    } else if (const Allocation* near = machine.memory.nearest(address);
               near != nullptr && near->holds(address, width)) {
      allocation = near;
      speculative = is_speculative(machine, *near, kind) ? all_lanes : 0;
      targets.speculative |= speculative & lane_bits[lane];
      start = near->address;
      starts = near->size - width + 1;
      bytes = near->bytes + (address - start);
    }
    if (bytes == nullptr || (address & (width - 1)) != 0) {
      bytes = nullptr;
      targets.speculative &= ~lane_bits[lane];
      targets.stray |= lane_bits[lane];
    }
    if (bytes == nullptr ||
        (address - start < starts && allocation->kind != Allocation::Kind::constant)) {
      targets.global |= lane_bits[lane];
      *next++ = {model::no_id, bytes == nullptr ? 0 : static_cast<i64>(address)};
    }
    targets.bytes[lane] = bytes;
  });
  return allocation != nullptr;
}

void record_global(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                   Targets& targets) {
  const Strand strand{machine.frame, op, targets.global};
  const model::MemoryAddress* addresses = machine.global_addresses.data();
  targets.values =
      targets.pattern
          ? machine.recorder.add(machine.recorder.regular(kind, model::Space::global, op, width),
                                 *machine.warp, *machine.frame, *addresses, *targets.pattern)
          : machine.recorder.global_access(kind, *machine.warp, strand, width, addresses,
                                           targets.shared == 0);
  for_each_lane(targets.stray,
                [&](unsigned lane) { report_stray(machine, op, kind, width, lane); });
  note_global(machine, op, kind, addresses->global());
}

/// In a replay, only the stack and constant memory are the simulator's own.
void find_logged(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                 Targets& targets) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  for_each_lane(machine.lanes, [&](unsigned lane) {
    const Address address = bases[lane] + op->immediate;
    const unsigned thread = machine.warp->thread(lane);
    u8*& bytes = targets.bytes[lane];
    if (is_near(address, local_window)) {
      bytes = (address & (width - 1)) == 0 ? local_bytes(machine, lane, address, width) : nullptr;
    } else if (machine.logged->is_next(thread, *op->source)) {
      bytes = machine.logged->take(thread, *op->source, width);
      targets.lacks_values |= bytes == nullptr;
    } else if (op->source->semantics.operation() == model::Operation::async_copy) {
      bytes = nullptr;  // Nothing waited for the copy, so it never landed.
    } else {
      const Allocation* own = machine.memory.nearest(address);
      if (own == nullptr || own->kind != Allocation::Kind::constant ||
          !own->holds(address, width) || (address & (width - 1)) != 0) {
        throw LeftTheLog{};
      }
      bytes = own->bytes + (address - own->address);
    }
  });
  if (targets.lacks_values && kind == model::EventKind::load) throw LeftTheLog{};
}

}  // namespace

Space take_space(Decoder& decoder) {
  // A block that is not launched in a cluster is a cluster of one.
  if (decoder.take_any({"shared::cta", "shared::cluster"})) return Space::shared;
  if (decoder.take_any({"param::entry", "param::func"})) return Space::parameter;
  const auto index = decoder.take_any({"shared", "local", "global", "const", "param"});
  return index ? static_cast<Space>(*index) : Space::generic;
}

// The address of a device function's parameter is that of a copy on the stack.
Address window_of(const Decoder& decoder, Space space) {
  if (space == Space::shared) return shared_window;
  const bool on_stack = space == Space::parameter && !decoder.function().is_kernel;
  return space == Space::local || on_stack ? local_window : 0;
}

void decode_address(Decoder& decoder, const ptx::Operand& address, Space space, Op& op) {
  require(address.kind == ptx::Operand::Kind::address);
  Registers& registers = decoder.registers();
  const ptx::Variable* variable = registers.declaration(address.name);
  if (space == Space::generic) {
    if (decoder.code().layout().offset(address.name)) space = Space::shared;
    if (decoder.local_offset(address.name)) space = Space::local;
  }
  op.immediate = static_cast<i64>(window_of(decoder, space) + address.value);
  if (address.name.empty()) {
    op.slots[0] = registers.constant(0, b64);
  } else if (variable != nullptr && variable->space == ptx::Space::reg &&
             registers.named(address.name).width == Width::word) {
    // A 32-bit address wraps, and one just below the start is meant to be negative.
    const Slot sum = decoder.read({.name = address.name, .value = address.value}, s32);
    op.slots[0] = registers.scratch(b64);
    op.immediate -= address.value;
    decoder.compute(conversion(op.slots[0], sum));
  } else {
    op.slots[0] = decoder.read({.name = address.name}, b64);
  }
}

bool take_ordering(Decoder& decoder) {
  decoder.take_any({"cta", "cluster", "gpu", "sys"});
  decoder.take_any({"weak", "ca", "cg", "cs", "lu", "wb", "wt"});
  decoder.take("nc");
  decoder.take("mmio");
  decoder.take_any({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                    "L1::no_allocate"});
  decoder.take_any({"L2::64B", "L2::128B", "L2::256B"});
  return decoder.take_any({"volatile", "relaxed", "acquire", "release", "acq_rel", "sc", "cv"})
      .has_value();
}

SMEMLAB_WIDE_VECTORS i64 place_in_stacks(const Machine& machine, const Op* op, unsigned width) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const LaneMask lanes = machine.lanes;
  const u64 base = bases[lowest_lane(lanes)];
  const u64 offset = base + op->immediate - local_window;
  if (offset >= machine.frame->local_end || offset + width > machine.frame->local_end ||
      (offset & (width - 1)) != 0)
    return -1;
  u64 differences = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    differences |= (bases[lane] ^ base) & (u64{0} - u64{(lanes & lane_bits[lane]) != 0});
  return differences == 0 ? static_cast<i64>(offset) : -1;
}

void find_targets(Machine& machine, const Op* op, model::EventKind kind, unsigned width,
                  Targets& targets) {
  if (machine.logged != nullptr) return find_logged(machine, op, kind, width, targets);
  bool visible = true;  // to other threads
  targets.is_sound = find_together(machine, op, kind, width, targets);
  if (!targets.is_sound) {
    find_shared(machine, op, width, targets);
    visible = find_unshared(machine, op, kind, width, machine.lanes & ~targets.shared, targets) ||
              targets.shared != 0;
  }
  if (targets.global != 0) record_global(machine, op, kind, width, targets);
  if (targets.shared != 0) {
    const Strand strand{machine.frame, op, targets.shared};
    machine.recorder.sample(machine, strand);
    const model::MemoryAddress* addresses = machine.shared_addresses.data();
    targets.values =
        targets.pattern
            ? machine.recorder.add(machine.recorder.regular(kind, model::Space::shared, op, width),
                                   *machine.warp, *machine.frame, *addresses, *targets.pattern)
            : machine.recorder.access(kind, *machine.warp, strand, width, addresses);
  }
  if (Speculation* speculation = machine.speculation) {
    if (targets.shared != 0) speculation->touch_shared(kind, width, targets.shared, targets.bytes);
    if (targets.speculative != 0 && kind != model::EventKind::atomic) {
      speculation->redirect(kind, width, targets.speculative, targets.bytes);
    }
  }
  if (visible) machine.count_access();
}

[[gnu::noinline]] const Allocation* plain_allocation(Machine& machine, Address address,
                                                     model::EventKind kind) {
  const Allocation* near = machine.memory.nearest(address);
  return near == nullptr || is_speculative(machine, *near, kind) ? nullptr : near;
}

[[gnu::noinline]] void note_global(Machine& machine, const Op* op, model::EventKind kind,
                                   Address first) {
  const bool is_weak = op->source->semantics.order == model::MemoryOrder::weak;
  if (kind == model::EventKind::load) machine.read_global(op, first, !is_weak);
  if (kind == model::EventKind::store) {
    machine.wrote_global = true;
    if (!is_weak) machine.renew_patience();
  }
  if (kind == model::EventKind::atomic && machine.atomics_to_wait_at > 0) {
    --machine.atomics_to_wait_at;
    machine.turns_to_wait = Machine::most_turns_at_an_atomic;
    machine.slice_left = 1;
  }
  if (--machine.slice_left == 0) machine.pause();
}

const u8* peek(Machine& machine, unsigned lane, Address address, unsigned size) {
  if (const auto shared = as_shared(address, machine.origins)) {
    const bool inside =
        shared->offset() >= 0 && shared->offset() + size <= std::ssize(machine.shared);
    return inside ? &machine.shared[shared->offset()] : nullptr;
  }
  if (is_near(address, local_window)) return local_bytes(machine, lane, address, size);
  const Allocation* allocation = machine.memory.nearest(address);
  if (allocation == nullptr || !allocation->holds(address, size)) return nullptr;
  return allocation->bytes + (address - allocation->address);
}

}  // namespace smemlab::sim

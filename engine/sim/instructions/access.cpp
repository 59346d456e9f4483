// PTX ISA, "Data Movement and Conversion Instructions": `ld` and `st`. The slots of their ops are
// the address and then the values, of which there are `mode.variant`.

#include <cstring>

#include "sim/instructions/patterns.h"
#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

constexpr unsigned max_access_bytes = 16;

/// From the registers, because memory holds neither a dropped store nor one that another lane beat.
template <typename T>
[[gnu::noinline]] void record_values(Machine& machine, const Op* op, LaneMask lanes, u8* values) {
  const std::size_t count = op->mode.variant;
  if (sizeof(T) == sizeof(Held<T>) && count == 1 && lanes == all_lanes) {
    std::memcpy(values, row<T>(machine.registers, op->slots[1]), warp_size * sizeof(T));
    return;
  }
  for (std::size_t index = 0; index < count; ++index) {
    const auto* held = row<Held<T>>(machine.registers, op->slots[1 + index]);
    u8* out = values + (index * sizeof(T));
    for_each_lane(lanes, [&](unsigned lane) {
      const auto value = static_cast<T>(held[lane]);
      std::memcpy(out, &value, sizeof value);
      out += count * sizeof value;
    });
  }
}

template <typename T, model::EventKind Kind>
void transfer_in_stacks(Machine& machine, const Op* op, i64 place) {
  Stacks& stacks = machine.warp->stacks;
  const std::size_t stride = stacks.stride();
  for (std::size_t index = 0; index < op->mode.variant; ++index) {
    auto* held = row<Held<T>>(machine.registers, op->slots[1 + index]);
    u8* const first = stacks.of(0) + place + (index * sizeof(T));
    for_each_lane(machine.lanes, [=](unsigned lane) {
      if constexpr (Kind == model::EventKind::load) {
        held[lane] = to_bits(load_element<T>(first + (lane * stride)));
      } else {
        store_element(first + (lane * stride), static_cast<T>(held[lane]));
      }
    });
  }
}

template <typename T, model::EventKind Kind>
[[gnu::noinline]] const Op* transfer_by_lane(Machine& machine, const Op* op) {
  const std::size_t count = op->mode.variant;
  if (const i64 place = place_in_stacks(machine, op, count * sizeof(T)); place >= 0) {
    transfer_in_stacks<T, Kind>(machine, op, place);
    return op + 1;
  }
  if (machine.is_before_turn) return op;
  Targets targets;
  find_targets(machine, op, Kind, count * sizeof(T), targets);
  for (std::size_t index = 0; index < count; ++index) {
    auto* held = row<Held<T>>(machine.registers, op->slots[1 + index]);
    if (Kind == model::EventKind::load && targets.is_sound && machine.lanes == all_lanes) {
#pragma GCC unroll 8
      for (unsigned lane = 0; lane < warp_size; ++lane)
        held[lane] = to_bits(load_element<T>(targets.bytes[lane] + (index * sizeof(T))));
      continue;
    }
    for_each_lane(machine.lanes, [&](unsigned lane) {
      u8* bytes = targets.bytes[lane];
      if constexpr (Kind == model::EventKind::load) {
        held[lane] = bytes != nullptr ? to_bits(load_element<T>(bytes + (index * sizeof(T)))) : 0;
      } else if (bytes != nullptr) {
        store_element(bytes + (index * sizeof(T)), static_cast<T>(held[lane]));
      }
    });
  }
  if (targets.values != nullptr)
    record_values<T>(machine, op, targets.shared != 0 ? targets.shared : targets.global,
                     targets.values);
  if (targets.stray != 0) machine.recorder.tell_strays();
  return op + 1;
}

template <typename T, model::EventKind Kind>
[[gnu::noinline]] void move_vector(const PatternMover<T, Kind>& move, u8* first,
                                   std::byte* registers, const Op* op) {
  for (std::size_t index = 0; index < op->mode.variant; ++index)
    move(first + (index * sizeof(T)), row<Held<T>>(registers, op->slots[1 + index]));
}

/// Runs an access for the running warp, whose first lane is at `offset` in a memory, and for those
/// of `Machine::others` whose addresses are the same but for a shift that `starts` allows.
/// `enter(offset)` records one, and gives its first bytes and where its values go.
template <typename T, model::EventKind Kind, typename Enter>
const Op* transfer_alike(Machine& machine, const Op* op, model::Pattern in_bytes, Starts starts,
                         u64 offset, Enter enter) {
  const Slot address = op->slots[0];
  const unsigned count = op->mode.variant;
  const PatternMover<T, Kind> move(in_bytes);
  Row<u64> from_start;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    from_start[lane] = row<u64>(machine.registers, address)[lane] - offset;
  for (;;) {
    const auto [first, values] = enter(offset);
    if (count == 1) {
      move(first, row<Held<T>>(machine.registers, op->slots[1]));
    } else {
      move_vector(move, first, machine.registers, op);
    }
    if (values != nullptr) record_values<T>(machine, op, all_lanes, values);

    if (machine.others.empty() || machine.paused) return op + 1;
    const Member& next = machine.others.front();
    const u64* bases = row<u64>(next.registers, address);
    offset = bases[0] - from_start[0];
    u64 differences = 0;
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < warp_size; ++lane)
      differences |= (bases[lane] - from_start[lane]) ^ offset;
    if (differences != 0 || next.lanes != all_lanes || !starts.has(offset)) return op + 1;
    machine.switch_to(next);
    machine.others = machine.others.subspan(1);
  }
}

using Place = std::pair<u8*, u8*>;

// Each of the next three does nothing, and returns null, unless all lanes lie within its memory.

template <typename T, model::EventKind Kind>
const Op* transfer_local(Machine& machine, const Op* op, model::Pattern pattern, u64 offset) {
  const Starts starts(pattern, op->mode.variant * sizeof(T), machine.frame->local_end);
  if (pattern.row_bits() != 5 || !starts.has(offset)) return nullptr;
  // Another warp's stacks may be further apart, or shorter.
  const std::size_t stride = machine.warp->stacks.stride();
  const auto is_alike = [&](const Member& other) {
    return other.warp->stacks.stride() == stride &&
           other.frame->local_end == machine.frame->local_end;
  };
  const bool is_alone = !machine.is_before_turn || !std::ranges::all_of(machine.others, is_alike);
  const std::span<const Member> others =
      is_alone ? std::exchange(machine.others, {}) : std::span<const Member>();
  transfer_alike<T, Kind>(
      machine, op, pattern.along() + static_cast<i64>(stride), starts, offset,
      [&](u64 own) { return Place(machine.warp->stacks.of(0) + own, nullptr); });
  if (is_alone) machine.others = others;
  return op + 1;
}

template <typename T, model::EventKind Kind>
const Op* transfer_shared(Machine& machine, const Op* op, model::Pattern pattern,
                          model::MemoryAddress first) {
  const unsigned width = op->mode.variant * sizeof(T);
  const Starts starts(pattern, width, machine.shared.size());
  if (!starts.has(first.offset())) return nullptr;
  const model::Event event = machine.recorder.regular(Kind, model::Space::shared, op, width);
  const model::MemoryAddress start(first.origin(), 0);
  const bool samples = machine.recorder.samples_at(op);
  Speculation* const speculation = machine.speculation;
  const bool may_be_stale = speculation != nullptr && !speculation->has_written_all_shared();
  machine.count_access();
  return transfer_alike<T, Kind>(machine, op, pattern, starts, first.offset(), [&](u64 offset) {
    if (may_be_stale) speculation->touch_shared(Kind, width, offset, pattern);
    if (samples) machine.recorder.sample(machine, machine.at(op));
    return Place(machine.shared.data() + offset,
                 machine.recorder.add(event, *machine.warp, *machine.frame,
                                      start.moved(static_cast<i64>(offset)), pattern));
  });
}

template <typename T, model::EventKind Kind>
const Op* transfer_global(Machine& machine, const Op* op, model::Pattern pattern, Address first) {
  const unsigned width = op->mode.variant * sizeof(T);
  const Allocation* near = plain_allocation(machine, first, Kind);
  if (near == nullptr || (near->address & (width - 1)) != 0) return nullptr;
  const Starts starts(pattern, width, near->size);
  if (!starts.has(first - near->address)) return nullptr;
  const model::Event event = machine.recorder.regular(Kind, model::Space::global, op, width);
  machine.count_access();
  return transfer_alike<T, Kind>(
      machine, op, pattern, starts, first - near->address, [&](u64 offset) {
        if (near->kind == Allocation::Kind::constant) return Place(near->bytes + offset, nullptr);
        const Address own = near->address + offset;
        u8* values = machine.recorder.add(event, *machine.warp, *machine.frame,
                                          {model::no_id, static_cast<i64>(own)}, pattern);
        note_global(machine, op, Kind, own);
        return Place(near->bytes + offset, values);
      });
}

/// The usual cases are quick: a whole warp, in a pattern, within one piece of memory.
template <typename T, model::EventKind Kind>
SMEMLAB_WIDE_VECTORS const Op* transfer(Machine& machine, const Op* op) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const Address first = bases[0] + op->immediate;
  const bool is_local = is_near(first, local_window);
  if (machine.is_before_turn && !is_local) return op;
  std::optional<model::Pattern> pattern;
  if (machine.lanes == all_lanes && machine.logged == nullptr) pattern = pattern_of(bases);
  if (!pattern) return transfer_by_lane<T, Kind>(machine, op);
  const auto shared = as_shared(first, machine.origins);
  const Op* next = is_local ? transfer_local<T, Kind>(machine, op, *pattern, first - local_window)
                   : shared ? transfer_shared<T, Kind>(machine, op, *pattern, *shared)
                            : transfer_global<T, Kind>(machine, op, *pattern, first);
  return next != nullptr ? next : transfer_by_lane<T, Kind>(machine, op);
}

template <typename T>
const Op* poll(Machine& machine, const Op* op) {
  if (machine.is_before_turn) return op;
  note_poll(machine, op);
  return transfer_by_lane<T, model::EventKind::load>(machine, op);
}

/// In a replay nobody reads what it stores, so it need not wait.
const Op* copy_asynchronously(Machine& machine, const Op* op) {
  return machine.logged != nullptr ? transfer_by_lane<u32, model::EventKind::store>(machine, op)
                                   : start_copy(machine, op);
}

template <typename T>
Handler access_handler(bool loads, bool polls) {
  if (!loads) return transfer<std::make_unsigned_t<T>, model::EventKind::store>;
  return polls ? poll<T> : transfer<T, model::EventKind::load>;
}

Handler access_handler(Type type, bool loads, bool polls) {
  if (type.bits == 8)
    return (type.is_signed() ? access_handler<i8> : access_handler<u8>)(loads, polls);
  if (type.bits == 16)
    return (type.is_signed() ? access_handler<i16> : access_handler<u16>)(loads, polls);
  return (type.bits == 32 ? access_handler<u32> : access_handler<u64>)(loads, polls);
}

void decode_load_or_store(Decoder& decoder, bool loads) {
  const Space space = take_space(decoder);
  const bool polls = take_ordering(decoder);
  const auto vector = decoder.take_any({"v2", "v4"});
  const Type type = decoder.take_type();
  const ptx::Operand& address = decoder.operand(loads ? 1 : 0);
  const ptx::Operand& data = decoder.operand(loads ? 0 : 1);
  const auto values = vector ? data.parts : std::vector{data};
  require(values.size() == (vector ? 2U << *vector : 1U) && type != pred);
  if (space == Space::parameter && decode_parameter_access(decoder, loads, type, address, values)) {
    return;
  }
  require(values.size() * type.bytes() <= max_access_bytes);
  Op op{.run = access_handler(type, loads, polls),
        .mode = {.variant = static_cast<u8>(values.size())},
        .flow = loads ? Flow::load : Flow::store,
        .effect = Effect::access};
  if (decoder.instruction().semantics.operation() == model::Operation::async_copy) {
    op.run = copy_asynchronously;
    op.effect = Effect::any;
  }
  decode_address(decoder, address, space, op);
  for (std::size_t index = 0; index < values.size(); ++index) {
    op.slots[1 + index] =
        loads ? decoder.write(values[index], type) : decoder.read(values[index], type);
  }
  decoder.emit(op);
}

/// The simulator's own accesses are in order. Only a thread of the host needs a real fence.
const Op* fence(Machine& machine, const Op* op) {
  machine.recorder.event(model::EventKind::fence, *machine.warp, machine.at(op));
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return op + 1;
}

}  // namespace

Op local_store(Slot address, Slot value) {
  return {.run = access_handler(value.type, false, false),
          .slots = {address, value},
          .immediate = local_window,
          .mode = {.variant = 1},
          .flow = Flow::store,
          .effect = Effect::access};
}

bool decode_access(Decoder& decoder, std::string_view opcode) {
  if (opcode == "ld" || opcode == "st") {
    decode_load_or_store(decoder, opcode != "st");
  } else if (opcode == "membar" || opcode == "fence") {
    decoder.take("gl");
    take_ordering(decoder);
    decoder.emit({.run = fence});
  } else if (opcode == "prefetch" || opcode == "prefetchu") {
    take_space(decoder);
    decoder.take_any({"L1", "L2"});
  } else if (opcode == "griddepcontrol") {  // launches never overlap here
    decoder.take_one({"wait", "launch_dependents"});
  } else {
    return false;
  }
  return true;
}

}  // namespace smemlab::sim

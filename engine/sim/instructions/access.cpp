// PTX ISA, "Data Movement and Conversion Instructions": `ld` and `st`. The slots of their ops are
// the address and then the values, of which there are `mode.variant`.

#include <cstring>

#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

constexpr unsigned max_access_bytes = 16;

/// From the registers, because memory holds neither a dropped store nor one that another lane beat.
template <typename T>
void record_values(Machine& machine, const Op* op, const Targets& targets) {
  const std::size_t count = op->mode.variant;
  for (std::size_t index = 0; index < count; ++index) {
    const auto* held = row<Held<T>>(machine.registers, op->slots[1 + index]);
    u8* out = targets.values + (index * sizeof(T));
    for_each_lane(targets.shared != 0 ? targets.shared : targets.global, [&](unsigned lane) {
      const auto value = static_cast<T>(held[lane]);
      std::memcpy(out, &value, sizeof value);
      out += count * sizeof value;
    });
  }
}

template <typename T, model::EventKind Kind>
void transfer_in_stacks(Machine& machine, const Op* op, i64 place) {
  Stacks& stacks = machine.warp->stacks;
  const std::ptrdiff_t stride = stacks.of(1) - stacks.of(0);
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
const Op* transfer(Machine& machine, const Op* op) {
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
    if (Kind == model::EventKind::load && targets.is_whole) {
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
  if (targets.values != nullptr) record_values<T>(machine, op, targets);
  if (targets.stray != 0) machine.recorder.tell_strays();
  return op + 1;
}

template <typename T>
const Op* poll(Machine& machine, const Op* op) {
  if (machine.is_before_turn) return op;
  note_poll(machine, op);
  return transfer<T, model::EventKind::load>(machine, op);
}

/// What tiled kernels do most: a whole warp loads a word each from within shared memory.
SMEMLAB_WIDE_VECTORS bool load_shared_words(Machine& machine, const Op* op) {
  const u64* bases = row<u64>(machine.registers, op->slots[0]);
  const auto first = as_shared(bases[0] + op->immediate, machine.origins);
  if (!first || machine.shared.size() < sizeof(u32)) return false;
  const u64 to_offset = first->offset() - bases[0];
  const u64 last = machine.shared.size() - sizeof(u32);
  const model::Id origin = first->origin();
  u64 offsets = 0;
  u64 margins = 0;
  // As an address has them: see `model::MemoryAddress`.
  const auto tag = std::bit_cast<u64>(model::MemoryAddress(origin, 0));
  Row<u64> addresses;
  Row<i32> words;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const u64 offset = bases[lane] + to_offset;
    offsets |= offset;
    margins |= last - offset;
    addresses[lane] = (offset << 16) | tag;
    words[lane] = static_cast<i32>(offset / sizeof(u32));
  }
  if (static_cast<i64>(offsets | margins) < 0 || offsets % sizeof(u32) != 0) return false;
  machine.shared_addresses = std::bit_cast<Row<model::MemoryAddress>>(addresses);
  machine.recorder.sample(machine, machine.at(op));
  using Word [[gnu::may_alias]] = u32;
  u32* held = row<u32>(machine.registers, op->slots[1]);
  const auto* memory = reinterpret_cast<const Word*>(machine.shared.data());
#pragma omp simd
  for (unsigned lane = 0; lane < warp_size; ++lane) held[lane] = memory[words[lane]];
  return true;
}

const Op* load_word(Machine& machine, const Op* op) {
  const bool is_plain =
      machine.lanes == all_lanes && !machine.is_before_turn && machine.logged == nullptr &&
      !machine.recorder.detailed() &&
      (machine.speculation == nullptr || machine.speculation->has_written_all_shared());
  if (!is_plain || !load_shared_words(machine, op))
    return transfer<u32, model::EventKind::load>(machine, op);
  machine.recorder.access(model::EventKind::load, *machine.warp, machine.at(op), sizeof(u32),
                          machine.shared_addresses.data());
  machine.count_access();
  return op + 1;
}

/// In a replay nobody reads what it stores, so it need not wait.
const Op* copy_asynchronously(Machine& machine, const Op* op) {
  return machine.logged != nullptr ? transfer<u32, model::EventKind::store>(machine, op)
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
  if (loads && !polls && !vector && type.bits == 32) op.run = load_word;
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

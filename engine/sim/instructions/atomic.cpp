// PTX ISA, "Parallel Synchronization and Communication Instructions": `atom` and `red`. The slots
// of their ops are the address, the result and the operands. `scalar` gives what is left in memory.

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/instructions/floats.h"
#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

bool result_is_ignored(const Machine& machine, const Op* op) {
  for (const Frame* frame = machine.frame; op->fate == Fate::returned; frame = frame->caller) {
    op = frame->call;
  }
  return op->fate == Fate::ignored;
}

/// Sums of integers, which histograms are made of, are worth doing without `scalar`.
template <typename T, bool IntegerSum>
T updated(const Op* op, T before, T b, T c, bool shared) {
  if constexpr (IntegerSum) {
    return static_cast<T>(before + b);
  } else {
    return static_cast<T>(op->scalar({before, b, c, u64{shared}, op->mode}));
  }
}

template <typename T, bool IntegerSum>
void apply_deferred(const Speculation::Update& deferred) {
  const T before = load_element<T>(deferred.bytes);
  const auto b = static_cast<T>(deferred.operand);
  const T after = updated<T, IntegerSum>(deferred.op, before, b, b, false);
  if (after != before) store_element(deferred.bytes, after);
}

/// Blocks that add to one total can run at the same time if the additions wait for their turn.
template <typename T, bool IntegerSum>
void enter_in_speculation(Machine& machine, const Op* op, Targets& targets) {
  if (!result_is_ignored(machine, op)) {
    machine.speculation->redirect(model::EventKind::atomic, sizeof(T), targets.speculative,
                                  targets.bytes);
    return;
  }
  const auto* operands = row<Held<T>>(machine.registers, op->slots[2]);
  for_each_lane(targets.speculative, [&](unsigned lane) {
    machine.speculation->defer({apply_deferred<T, IntegerSum>, op,
                                std::exchange(targets.bytes[lane], nullptr), operands[lane]},
                               sizeof(T));
  });
}

/// For a whole warp whose sums all take place. Returns whether any changed memory.
template <typename T>
bool add_in_shared(const Targets& targets, const Held<T>* terms, Held<T>* found) {
  Row<std::array<T, 2>> values;
  Held<T> any = 0;
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const T before = load_element<T>(targets.bytes[lane]);
    const auto after = static_cast<T>(before + terms[lane]);
    store_element(targets.bytes[lane], after);
    any |= terms[lane];
    found[lane] = before;
    values[lane] = {before, after};
  }
  if (targets.values != nullptr) std::memcpy(targets.values, values.data(), sizeof values);
  return any != 0;
}

/// The variant says whether finding memory as it is left suggests waiting.
template <typename T, bool IntegerSum>
const Op* update(Machine& machine, const Op* op) {
  if (machine.is_before_turn) return op;
  Targets targets;
  find_targets(machine, op, model::EventKind::atomic, sizeof(T), targets);
  if (targets.lacks_values && !result_is_ignored(machine, op)) throw LeftTheLog{};
  if (targets.speculative != 0) enter_in_speculation<T, IntegerSum>(machine, op, targets);
  auto* found = row<Held<T>>(machine.registers, op->slots[1]);
  const auto* b = row<Held<T>>(machine.registers, op->slots[2]);
  const auto* c = row<Held<T>>(machine.registers, op->slots[3]);
  const LaneMask shared = targets.shared;
  u8* values = targets.values;
  const LaneMask recorded = values == nullptr ? 0 : shared != 0 ? shared : targets.global;
  bool changed = false;
  const auto update_lane = [&](unsigned lane) {
    u8* bytes = targets.bytes[lane];
    const T before = bytes != nullptr ? load_element<T>(bytes) : 0;
    const T after = updated<T, IntegerSum>(op, before, static_cast<T>(b[lane]),
                                           static_cast<T>(c[lane]), has_lane(shared, lane));
    if (bytes != nullptr && after != before) store_element(bytes, after);
    changed = changed || after != before;
    found[lane] = before;
    if (!has_lane(recorded, lane)) return;
    std::memcpy(values, &before, sizeof before);
    std::memcpy(values + sizeof before, &after, sizeof after);
    values += 2 * sizeof(T);
  };
  if (IntegerSum && targets.is_sound && shared == all_lanes) {  // a histogram's
    changed = add_in_shared<T>(targets, b, found);
  } else {
    for_each_lane(machine.lanes, update_lane);
  }
  if (targets.stray != 0) machine.recorder.tell_strays();
  if (!changed && op->mode.variant != 0 && !result_is_ignored(machine, op)) {
    note_poll(machine, op);
    if (targets.global != 0) machine.read_global(op, machine.global_addresses[0].global(), true);
  } else if (changed && targets.global != 0) {
    machine.wrote_global = true;
    machine.renew_patience();
  }
  return op + 1;
}

Handler update_handler(Type type, bool sum) {
  if (sum && type.is_integer()) return type.bits == 64 ? update<u64, true> : update<u32, true>;
  if (type.bits == 16) return update<u16, false>;
  return type.bits == 64 ? update<u64, false> : update<u32, false>;
}

/// `d` says whether the address is shared. Elsewhere the memory system adds: it flushes subnormal
/// floats, and passes a double's NaN on unchanged.
u64 add_floats(const Lane& x) {
  if (x.d != 0) return float_sum(x);
  if (x.mode.type == f64 && std::isnan(from_bits<double>(x.b))) return x.b;
  if (x.mode.type == f64 && std::isnan(from_bits<double>(x.a))) return x.a;
  return float_sum({.a = x.a, .b = x.b, .mode = {.type = x.mode.type, .ftz = x.mode.type == f32}});
}

struct Update {
  std::string_view name;
  bool may_poll;
  Scalar scalar;
};

constexpr std::array updates{
    Update{"add", true, add_floats},
    Update{"cas", true, [](const Lane& x) { return x.a == x.b ? x.c : x.a; }},
    Update{"exch", true, [](const Lane& x) { return x.b; }},
    Update{"or", true, [](const Lane& x) { return x.a | x.b; }},
    Update{"and", true, [](const Lane& x) { return x.a & x.b; }},
    Update{"xor", false, [](const Lane& x) { return x.a ^ x.b; }},
    Update{"inc", false, [](const Lane& x) { return x.a >= x.b ? 0 : x.a + 1; }},
    Update{"dec", false, [](const Lane& x) { return x.a == 0 || x.a > x.b ? x.b : x.a - 1; }},
    Update{"min", false, minimum},
    Update{"max", false, maximum},
};

}  // namespace

bool decode_atomic(Decoder& decoder, std::string_view opcode) {
  if (opcode != "atom" && opcode != "red") return false;
  const Space space = take_space(decoder);
  take_ordering(decoder);
  decoder.take("noftz");
  const Type type = decoder.take_type();
  const auto entry =
      std::ranges::find_if(updates, [&](const Update& each) { return decoder.take(each.name); });
  require(entry != updates.end() && (!type.is_float() || entry->name == "add"));
  require(type.bits >= 32 || type.is_float() || (type.bits == 16 && entry->name == "cas"));

  Op op{.run = update_handler(type, entry->name == "add"),
        .mode = {.type = type, .variant = static_cast<u8>(entry->may_poll)},
        .fate = entry->name == "cas" ? Fate::used : decoder.fate(),  // an `Update` has one operand
        .flow = Flow::atomic,
        .effect = Effect::access,
        .scalar = entry->scalar};
  if (decoder.instruction().semantics.operation() == model::Operation::arrival_of_copies)
    decoder.emit({.run = land_all_copies});
  const std::size_t address = opcode == "atom" ? 1 : 0;
  decode_address(decoder, decoder.operand(address), space, op);
  op.slots[2] = decoder.read(address + 1, type);
  op.slots[3] = entry->name == "cas" ? decoder.read(address + 2, type) : op.slots[2];
  op.slots[1] = opcode == "atom" ? decoder.write(0, type) : decoder.registers().scratch(type);
  decoder.emit(op);
  return true;
}

}  // namespace smemlab::sim

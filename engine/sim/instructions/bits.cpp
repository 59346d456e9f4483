// PTX ISA, "Logic and Shift Instructions", and the integer instructions that work on bit fields.

#include <algorithm>
#include <functional>

#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

constexpr u64 not_found = 0xFFFFFFFF;

template <typename Function>
const Op* combine_predicates(Machine& machine, const Op* op) {
  return produce_predicate(machine, op, [a = op->slots[1], b = op->slots[2]](std::byte* registers) {
    return Function{}(predicate(registers, a), predicate(registers, b));
  });
}

const Op* negate_predicate(Machine& machine, const Op* op) {
  return produce_predicate(
      machine, op, [a = op->slots[1]](std::byte* registers) { return ~predicate(registers, a); });
}

template <typename Function>
Op logic_op(Type type, Function function) {
  return type == pred ? Op{.run = combine_predicates<Function>} : integer_op<2>(type, function);
}

bool decode_logic(Decoder& decoder, std::string_view opcode) {
  if (opcode != "and" && opcode != "or" && opcode != "xor" && opcode != "not") return false;
  const Type type = decoder.take_type();
  if (opcode == "not") {
    decoder.compute(
        type == pred ? Op{.run = negate_predicate} : integer_op<1>(type, std::bit_not()),
        {type, type});
  } else if (opcode == "and") {
    decoder.compute_uniform(logic_op(type, std::bit_and()), type, 2);
  } else {
    decoder.compute_uniform(
        opcode == "or" ? logic_op(type, std::bit_or()) : logic_op(type, std::bit_xor()), type, 2);
  }
  return true;
}

template <typename T, bool Left>
SMEMLAB_WIDE_VECTORS const Op* shift_by_immediate(Machine& machine, const Op* op) {
  const auto count = static_cast<unsigned>(op->immediate);
  return produce<Held<T>>(machine, op, [=, a = op->slots[1]](std::byte* registers, unsigned lane) {
    const Held<T> value = row<Held<T>>(registers, a)[lane];
    return Left ? value << count : to_bits(static_cast<T>(value) >> count);
  });
}

u64 shift_left(const Lane& x) { return x.b >= 64 ? 0 : x.a << x.b; }

u64 shift_right(const Lane& x) {
  if (x.mode.type.is_signed()) return static_cast<i64>(x.a) >> std::min<u64>(x.b, 63);
  return x.b >= 64 ? 0 : x.a >> x.b;
}

Handler immediate_shift(Type type, bool left) {
  const bool wide = type.bits == 64;
  if (left) return wide ? shift_by_immediate<u64, true> : shift_by_immediate<u32, true>;
  if (type.is_signed())
    return wide ? shift_by_immediate<i64, false> : shift_by_immediate<i32, false>;
  return wide ? shift_by_immediate<u64, false> : shift_by_immediate<u32, false>;
}

void decode_shift(Decoder& decoder, bool left) {
  const Type type = decoder.take_type();
  const ptx::Operand& count = decoder.operand(2);
  if (count.kind != ptx::Operand::Kind::integer || static_cast<u64>(count.value) >= type.bits ||
      type.bits < 32) {
    decoder.compute(left ? inlined_op<shift_left>(type) : inlined_op<shift_right>(type),
                    {type, type, b32});
    return;
  }
  const Slot value = decoder.read(1, type);
  decoder.compute({.run = immediate_shift(type, left),
                   .slots = {decoder.write(0, type), value},
                   .immediate = count.value});
}

/// Bit 0 of the op's variant stands for the modifier `.r`, and bit 1 for `.wrap`.
u64 funnel_shift(const Lane& x) {
  const u64 count = (x.mode.variant & 2) != 0 ? x.c & 31 : std::min<u64>(x.c, 32);
  const u64 both = (x.b << 32) | x.a;
  return (x.mode.variant & 1) != 0 ? both >> count : both << count >> 32;
}

u64 look_up(const Lane& x) {
  u64 result = 0;
  for (unsigned entry = 0; entry < 8; ++entry) {
    if (((x.d >> entry) & 1) == 0) continue;
    result |= ((entry & 4) != 0 ? x.a : ~x.a) & ((entry & 2) != 0 ? x.b : ~x.b) &
              ((entry & 1) != 0 ? x.c : ~x.c);
  }
  return result;
}

/// The variant is 0, or one more than the row of its mode in the table of selectors.
u64 permute(const Lane& x) {
  constexpr std::array<std::array<u16, 4>, 6> modes{{
      {0x3210, 0x4321, 0x5432, 0x6543},  // f4e
      {0x5670, 0x6701, 0x7012, 0x0123},  // b4e
      {0x0000, 0x1111, 0x2222, 0x3333},  // rc8
      {0x3210, 0x3211, 0x3222, 0x3333},  // ecl
      {0x0000, 0x1110, 0x2210, 0x3210},  // ecr
      {0x1010, 0x3232, 0x1010, 0x3232},  // rc16
  }};
  const u64 selectors = x.mode.variant == 0 ? x.c : modes[x.mode.variant - 1][x.c & 3];
  const u64 both = (x.b << 32) | x.a;
  u64 result = 0;
  for (unsigned place = 0; place < 4; ++place) {
    const u64 selector = selectors >> (4 * place);
    const u64 byte = (both >> (8 * (selector & 7))) & 0xFF;
    result |= ((selector & 8) != 0 ? (byte >> 7) * 0xFF : byte) << (8 * place);
  }
  return result;
}

u64 extract_field(const Lane& x) {
  const auto length = static_cast<u8>(x.c);
  if (length == 0) return 0;
  const u64 shifted = shift_right({.a = x.a, .b = x.b & 0xFF, .mode = x.mode});
  return Type{x.mode.type.kind, std::min<u8>(length, 64)}.extend(shifted);
}

u64 insert_field(const Lane& x) {
  const u64 start = x.c & 0xFF;
  if (start >= 64) return x.b;
  const u64 mask = low_bits(x.d & 0xFF) << start;
  return (x.b & ~mask) | ((x.a << start) & mask);
}

/// The variant asks for the distance from the top, in place of the position.
u64 find_highest(const Lane& x) {
  const u64 bits = x.mode.type.is_signed() && static_cast<i64>(x.a) < 0 ? ~x.a : x.a;
  if (bits == 0) return not_found;
  const u64 position = std::bit_width(bits) - 1;
  return x.mode.variant != 0 ? x.mode.type.bits - 1 - position : position;
}

u64 find_nth(const Lane& x) {
  const auto offset = static_cast<i64>(x.c);
  if (offset == 0) return x.b < 32 && ((x.a >> x.b) & 1) != 0 ? x.b : not_found;
  i64 left = std::abs(offset);
  for (u64 position = x.b; position < 32; position += offset > 0 ? 1 : -1) {
    if (((x.a >> position) & 1) != 0 && --left == 0) return position;
  }
  return not_found;
}

u64 reverse_bits(const Lane& x) {
  u64 result = 0;
  for (unsigned bit = 0; bit < x.mode.type.bits; ++bit) result = (result << 1) | ((x.a >> bit) & 1);
  return result;
}

/// The op's variant is 1 for the modifier `.wrap`.
u64 bit_mask(const Lane& x) {
  const u64 wrap = x.mode.variant != 0 ? 31 : ~u64{0};
  return shift_left({low_bits(std::min<u64>(x.b & wrap, 32)), x.a & wrap});
}

u64 extend_from(const Lane& x) {
  const u64 bits = x.mode.variant != 0 ? x.b & 31 : std::min<u64>(x.b, 32);
  return extract_field({.a = x.a, .c = bits, .mode = x.mode});
}

bool decode_field(Decoder& decoder, std::string_view opcode, Type type) {
  const auto compute = [&](Scalar scalar, unsigned variant, std::initializer_list<Type> types) {
    decoder.take_type();
    decoder.compute(scalar_op(scalar, {.type = type, .variant = static_cast<u8>(variant)}), types);
    return true;
  };
  const auto wraps = [&] { return decoder.take_one({"clamp", "wrap"}); };
  if (opcode == "popc") {
    return compute([](const Lane& x) -> u64 { return std::popcount(x.a); }, 0, {b32, type});
  }
  if (opcode == "clz") {
    return compute([](const Lane& x) -> u64 { return x.mode.type.bits - std::bit_width(x.a); }, 0,
                   {b32, type});
  }
  if (opcode == "cnot")
    return compute([](const Lane& x) { return u64{x.a == 0}; }, 0, {type, type});
  if (opcode == "brev") return compute(reverse_bits, 0, {type, type});
  if (opcode == "bfind") return compute(find_highest, decoder.take("shiftamt"), {b32, type});
  if (opcode == "fns") return compute(find_nth, 0, {b32, b32, b32, s32});
  if (opcode == "bfe") return compute(extract_field, 0, {type, type, b32, b32});
  if (opcode == "bfi") return compute(insert_field, 0, {type, type, type, b32, b32});
  if (opcode == "bmsk") return compute(bit_mask, wraps(), {b32, b32, b32});
  if (opcode == "szext") return compute(extend_from, wraps(), {type, type, b32});
  if (opcode == "lop3") return compute(look_up, 0, {b32, b32, b32, b32, b32});
  if (opcode == "shf") {
    return compute(funnel_shift, decoder.take_one({"l", "r"}) + (2 * wraps()),
                   {b32, b32, b32, b32});
  }
  if (opcode == "prmt") {
    const auto mode = decoder.take_any({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
    return compute(permute, mode ? *mode + 1 : 0, {b32, b32, b32, b32});
  }
  return false;
}

}  // namespace

Op combination(Logic logic, Slot result, Slot a, Slot b) {
  constexpr std::array handlers{combine_predicates<std::bit_and<>>,
                                combine_predicates<std::bit_or<>>,
                                combine_predicates<std::bit_xor<>>};
  return {.run = handlers[static_cast<std::size_t>(logic)], .slots = {result, a, b}};
}

Op negation(Slot result, Slot predicate) {
  return {.run = negate_predicate, .slots = {result, predicate}};
}

bool decode_bits(Decoder& decoder, std::string_view opcode) {
  if (opcode == "shl" || opcode == "shr") {
    decode_shift(decoder, opcode == "shl");
    return true;
  }
  const auto type = decoder.last_type();
  return decode_logic(decoder, opcode) || (type && decode_field(decoder, opcode, *type));
}

}  // namespace smemlab::sim

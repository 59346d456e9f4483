// PTX ISA, "Integer Arithmetic Instructions" and "Extended-Precision Integer Arithmetic".

#include <algorithm>
#include <functional>
#include <limits>

#include "sim/instructions/lanes.h"

namespace smemlab::sim {
namespace {

enum Half : u8 { low, high, whole };

constexpr Type doubled(Type type) { return {type.kind, static_cast<u8>(2 * type.bits)}; }

u64 saturate_s32(u64 value) {
  return std::clamp<i64>(static_cast<i64>(value), std::numeric_limits<i32>::min(),
                         std::numeric_limits<i32>::max());
}

bool is_less(Type type, u64 a, u64 b) {
  if (!type.is_signed()) return a < b;
  return static_cast<i64>(type.extend(a)) < static_cast<i64>(type.extend(b));
}

u64 product(const Lane& x) {
  if (x.mode.variant != high) return x.a * x.b;
  if (x.mode.type.bits < 64) return (x.a * x.b) >> x.mode.type.bits;
  const u64 middle = ((x.a >> 32) * u32(x.b)) + ((u64{u32(x.a)} * u32(x.b)) >> 32);
  const u64 other = (u32(x.a) * (x.b >> 32)) + u32(middle);
  const u64 upper = ((x.a >> 32) * (x.b >> 32)) + (middle >> 32) + (other >> 32);
  if (!x.mode.type.is_signed()) return upper;
  return upper - (static_cast<i64>(x.a) < 0 ? x.b : 0) - (static_cast<i64>(x.b) < 0 ? x.a : 0);
}

u64 multiply_add(const Lane& x) {
  const u64 sum = product(x) + x.c;
  return x.mode.saturate ? saturate_s32(s32.extend(product(x)) + x.c) : sum;
}

u64 multiply_add_24(const Lane& x) {
  const Type narrow{x.mode.type.kind, 24};
  const u64 full = narrow.extend(x.a) * narrow.extend(x.b);
  const u64 sum = x.mode.type.extend(x.mode.variant == high ? full >> 16 : full) + x.c;
  return x.mode.saturate ? saturate_s32(sum) : sum;
}

// PTX leaves division by zero to the machine, which sets every bit.
u64 divide(const Lane& x) {
  if (x.b == 0) return ~u64{0};
  if (!x.mode.type.is_signed()) return x.a / x.b;
  return x.b == ~u64{0} ? 0 - x.a : static_cast<u64>(static_cast<i64>(x.a) / static_cast<i64>(x.b));
}

u64 remainder(const Lane& x) { return x.b == 0 ? ~u64{0} : x.a - (divide(x) * x.b); }

/// The carry out of `a + b + carry`.
u64 carry_out(Type type, u64 a, u64 b, u64 carry) {
  const u64 mask = low_bits(type.bits);
  const u64 sum = (a + b + carry) & mask;
  return static_cast<u64>(sum < (a & mask) || (carry != 0 && sum == (a & mask)));
}

/// Operand `d` is the carry. A subtraction adds the complement, and its carry means "no borrow".
void decode_with_carry(Decoder& decoder, Mode mode, bool carries_in, bool carries_out) {
  const std::string& opcode = decoder.instruction().opcode;
  Op sum = scalar_op([](const Lane& x) { return x.a + x.b + x.d; }, mode);
  Op carry = scalar_op([](const Lane& x) { return carry_out(x.mode.type, x.a, x.b, x.d); }, mode);
  const bool subtracts = opcode.starts_with("sub");
  if (subtracts) {
    sum.scalar = [](const Lane& x) { return x.a + ~x.b + x.d; };
    carry.scalar = [](const Lane& x) { return carry_out(x.mode.type, x.a, ~x.b, x.d); };
  } else if (opcode.starts_with("mad")) {
    sum.scalar = [](const Lane& x) { return product(x) + x.c + x.d; };
    carry.scalar = [](const Lane& x) { return carry_out(x.mode.type, product(x), x.c, x.d); };
  }
  require(decoder.operand_count() <= 4);
  for (std::size_t index = 1; index < decoder.operand_count(); ++index) {
    sum.slots[index] = decoder.read(index, mode.type);
  }
  Registers& registers = decoder.registers();
  sum.slots[4] = carries_in ? registers.carry() : registers.constant(subtracts ? 1 : 0, pred);
  carry.slots = sum.slots;
  sum.slots[0] = registers.scratch(mode.type);
  carry.slots[0] = registers.carry();
  decoder.emit(sum);
  if (carries_out) decoder.emit(carry);
  decoder.copy(decoder.operand(0), sum.slots[0]);
}

/// The hardware's answer for two pointers into different shared arrays.
struct WideDifference {
  u64 operator()(u64 a, u64 b) const {
    const auto [first, second] = as_on_hardware(a, b);
    return first - second;
  }
};

Op sum_op(Mode mode, bool subtracts) {
  if (mode.saturate) {
    return subtracts ? scalar_op([](const Lane& x) { return saturate_s32(x.a - x.b); })
                     : scalar_op([](const Lane& x) { return saturate_s32(x.a + x.b); });
  }
  if (!subtracts) return integer_op<2>(mode.type, std::plus());
  return {.run = mode.type.bits == 64 ? elementwise<u64, 2, WideDifference>
                                      : elementwise<u32, 2, std::minus<>>};
}

Op product_op(Mode mode) {
  constexpr auto widening = [](auto a, auto b) { return u64(a) * u64(b); };
  if (mode.variant == low) return integer_op<2>(mode.type, std::multiplies());
  if (mode.variant == high || mode.type.bits != 32) return scalar_op(product, mode);
  return {.run = mode.type.is_signed() ? elementwise<i32, 2, decltype(widening)>
                                       : elementwise<u32, 2, decltype(widening)>};
}

bool decode_sum_or_product(Decoder& decoder, std::string_view opcode) {
  const bool carries_in = opcode == "addc" || opcode == "subc" || opcode == "madc";
  if (carries_in) opcode.remove_suffix(1);
  const bool narrow = opcode == "mul24" || opcode == "mad24";
  const bool multiplies = narrow || opcode == "mul" || opcode == "mad";
  if (!multiplies && opcode != "add" && opcode != "sub") return false;
  Mode mode{.type = decoder.take_type(), .saturate = decoder.take("sat")};
  if (multiplies) mode.variant = decoder.take_one({"lo", "hi", "wide"});
  const Type type = mode.type;
  require(mode.variant != whole || type.bits < 64);
  const Type result = mode.variant == whole ? doubled(type) : type;
  if (const bool carries_out = decoder.take("cc"); carries_in || carries_out) {
    decode_with_carry(decoder, mode, carries_in, carries_out);
  } else if (!multiplies) {
    decoder.compute(sum_op(mode, opcode == "sub"), {type, type, type});
  } else if (opcode.starts_with("mul")) {
    decoder.compute(narrow ? scalar_op(multiply_add_24, mode) : product_op(mode),
                    {result, type, type});
  } else if (!narrow && mode.variant == low) {
    decoder.compute(integer_op<3>(type, [](auto a, auto b, auto c) { return (a * b) + c; }),
                    {type, type, type, type});
  } else {
    decoder.compute(scalar_op(narrow ? multiply_add_24 : multiply_add, mode),
                    {result, type, type, result});
  }
  return true;
}

/// `dp4a` and `dp2a`. The variant is the first of `b`'s bytes to use.
template <unsigned Terms>
u64 dot_product(const Lane& x) {
  constexpr u8 bits = 32 / Terms;
  u64 sum = x.c;
  for (unsigned term = 0; term < Terms; ++term) {
    sum += Type{x.mode.type.kind, bits}.extend(x.a >> (bits * term)) *
           Type{x.mode.from.kind, 8}.extend(x.b >> (8 * (term + x.mode.variant)));
  }
  return sum;
}

/// `vabsdiff4`, the one video instruction that CUDA's intrinsics use. The variant is `.add`.
u64 byte_differences(const Lane& x) {
  const Type byte{x.mode.from.kind, 8};
  u64 result = x.mode.variant != 0 ? x.c : 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    u64 size = std::abs(static_cast<i64>(byte.extend(x.a >> shift) - byte.extend(x.b >> shift)));
    if (x.mode.saturate && x.mode.type.is_signed()) size = std::min<u64>(size, 127);
    result += x.mode.variant != 0 ? size : size << shift;
  }
  return result;
}

template <Scalar Function>
Op rare_op(Type type) {
  return scalar_op(Function, {.type = type});
}

/// A double holds the quotient of two words closely enough to be cut down exactly, and unlike
/// integers, doubles are divided in vectors.
template <bool Remainder>
struct WordDivision {
  template <typename T>
  u32 operator()(T a, T b) const {
    const bool negates = std::is_signed_v<T> && static_cast<u32>(b) == ~0U;
    const T divisor = b == 0 || negates ? 1 : b;
    const auto plain =
        static_cast<u32>(static_cast<T>(static_cast<double>(a) / static_cast<double>(divisor)));
    const u32 quotient = negates ? 0 - plain : plain;
    const u32 result =
        Remainder ? static_cast<u32>(a) - (quotient * static_cast<u32>(b)) : quotient;
    return b == 0 ? ~0U : result;
  }
};

template <bool Remainder>
Op division_op(Type type) {
  if (type.bits != 32) return rare_op<Remainder ? remainder : divide>(type);
  return {.run = type.is_signed() ? elementwise<i32, 2, WordDivision<Remainder>>
                                  : elementwise<u32, 2, WordDivision<Remainder>>};
}

u64 negative(const Lane& x) { return 0 - x.a; }
u64 absolute(const Lane& x) { return static_cast<i64>(x.a) < 0 ? 0 - x.a : x.a; }
u64 add_distance(const Lane& x) {
  return x.c + (is_less(x.mode.type, x.a, x.b) ? x.b - x.a : x.a - x.b);
}

struct Simple {
  std::string_view opcode;
  unsigned operands;
  Op (*make)(Type type);
};

constexpr std::array simple_instructions{
    Simple{"div", 2, division_op<false>},    Simple{"rem", 2, division_op<true>},
    Simple{"min", 2, inlined_op<minimum>},   Simple{"max", 2, inlined_op<maximum>},
    Simple{"neg", 1, rare_op<negative>},     Simple{"abs", 1, rare_op<absolute>},
    Simple{"sad", 3, rare_op<add_distance>},
};

}  // namespace

u64 minimum(const Lane& x) { return is_less(x.mode.type, x.a, x.b) ? x.a : x.b; }
u64 maximum(const Lane& x) { return is_less(x.mode.type, x.a, x.b) ? x.b : x.a; }

namespace {

template <typename Index>
SMEMLAB_WIDE_VECTORS const Op* add_scaled(Machine& machine, const Op* op) {
  using Wide = std::conditional_t<std::is_signed_v<Index>, i64, u64>;
  const Slot base = op->slots[1];
  const Slot index = op->slots[2];
  const auto size = static_cast<Index>(op->immediate);
  return produce<u64>(machine, op, [=](std::byte* registers, unsigned lane) {
    const auto steps = static_cast<Index>(row<u32>(registers, index)[lane]);
    return row<u64>(registers, base)[lane] + static_cast<u64>(Wide{steps} * Wide{size});
  });
}

}  // namespace

Op element_address(Slot address, Slot base, Slot index, std::int32_t size) {
  return {.run = index.type.is_signed() ? add_scaled<i32> : add_scaled<u32>,
          .slots = {address, base, index},
          .immediate = size};
}

Op addition(Slot sum, Slot a, Slot b) {
  Op op = sum_op({.type = sum.type}, false);
  op.slots = {sum, a, b};
  return op;
}

bool decode_integer(Decoder& decoder, std::string_view opcode) {
  const auto type = decoder.last_type();
  if (!type || !type->is_integer()) return false;
  if (decode_sum_or_product(decoder, opcode)) return true;
  if (opcode == "dp4a" || opcode == "dp2a") {
    Mode mode{.type = decoder.take_type(), .from = decoder.take_type()};
    if (opcode == "dp2a") mode.variant = 2 * decoder.take_one({"lo", "hi"});
    decoder.compute(scalar_op(opcode == "dp4a" ? dot_product<4> : dot_product<2>, mode),
                    {b32, b32, b32, b32});
    return true;
  }
  if (opcode == "vabsdiff4") {
    const Mode mode{.type = decoder.take_type(),
                    .from = decoder.take_type(),
                    .saturate = decoder.take("sat"),
                    .variant = static_cast<u8>(decoder.take("add"))};
    require(decoder.take_type() == mode.from);
    decoder.compute_uniform(scalar_op(byte_differences, mode), b32, 3);
    return true;
  }
  const auto simple = std::ranges::find(simple_instructions, opcode, &Simple::opcode);
  if (simple == simple_instructions.end()) return false;
  decoder.compute_uniform(simple->make(decoder.take_type()), *type, simple->operands);
  return true;
}

}  // namespace smemlab::sim

// PTX ISA, "Comparison and Selection Instructions", and `testp`.

#include <functional>

#include "sim/instructions/floats.h"

namespace smemlab::sim {
namespace {

/// A comparison is the set of these outcomes for which it holds.
enum Outcome : u8 { less = 1, equal = 2, greater = 4, unordered = 8 };

u8 take_comparison(Decoder& decoder) {
  if (const auto unsigned_only = decoder.take_any({"lo", "ls", "hi", "hs"})) {
    return std::array<u8, 4>{less, less | equal, greater, greater | equal}[*unsigned_only];
  }
  return 1 + decoder.take_one({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ",
                               "leu", "gtu", "neu", "geu"});
}

template <typename T>
Outcome outcome(T a, T b) {
  if (a < b) return less;
  if (a > b) return greater;
  return a == b ? equal : unordered;
}

u64 compare_scalar(const Lane& x) {
  const Type type = x.mode.type;
  const auto [a, b] = as_on_hardware(x.a, x.b);
  Outcome found =
      type.is_signed() ? outcome(static_cast<i64>(a), static_cast<i64>(b)) : outcome(a, b);
  if (type.is_float()) {
    found = outcome(to_double(x.a, type, x.mode.ftz), to_double(x.b, type, x.mode.ftz));
  }
  return u64{(found & x.mode.variant) != 0};
}

/// Only `Function` and its opposite have handlers; `op->immediate` is all ones for the opposite.
template <typename T, typename Function>
SMEMLAB_WIDE_VECTORS const Op* compare_rows(Machine& machine, const Op* op) {
  const auto holds = [](Held<T> a, Held<T> b) {
    if constexpr (std::is_integral_v<T> && sizeof(T) == sizeof(Address)) {
      const auto [first, second] = as_on_hardware(a, b);
      return Function{}(static_cast<T>(first), static_cast<T>(second));
    } else {
      return Function{}(from_bits<T>(a), from_bits<T>(b));
    }
  };
  const Slot a = op->slots[1];
  const Slot b = op->slots[2];
  const auto opposite = static_cast<LaneMask>(op->immediate);
  return produce_predicate(machine, op, [=](std::byte* registers) {
    LaneMask set = 0;
    // Under `omp simd`, GCC would join the bits one by one.
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const bool bit = holds(row<Held<T>>(registers, a)[lane], row<Held<T>>(registers, b)[lane]);
      set |= lane_bits[lane] & (0U - static_cast<LaneMask>(bit));
    }
    return set ^ opposite;
  });
}

template <typename T>
Handler row_comparison(unsigned outcomes) {
  if (outcomes == less) return compare_rows<T, std::less<>>;
  if (outcomes == equal) return compare_rows<T, std::equal_to<>>;
  if (outcomes == greater) return compare_rows<T, std::greater<>>;
  if constexpr (std::is_floating_point_v<T>) {  // whose opposites also hold for a NaN
    if (outcomes == (less | equal)) return compare_rows<T, std::less_equal<>>;
    if (outcomes == (greater | equal)) return compare_rows<T, std::greater_equal<>>;
  }
  return nullptr;
}

Handler row_comparison(Type type, unsigned outcomes) {
  if (type == f32) return row_comparison<float>(outcomes);
  if (type == f64) return row_comparison<double>(outcomes);
  if (type.is_float()) return nullptr;
  if (type.bits < 32)
    return (type.is_signed() ? row_comparison<i16> : row_comparison<u16>)(outcomes);
  if (type.bits == 32)
    return (type.is_signed() ? row_comparison<i32> : row_comparison<u32>)(outcomes);
  return (type.is_signed() ? row_comparison<i64> : row_comparison<u64>)(outcomes);
}

Op comparison(Slot result, Slot a, Slot b, const Mode& mode) {
  const unsigned possible = mode.type.is_float() ? 15 : 7;
  Op op = scalar_op(compare_scalar, mode);
  op.slots = {result, a, b};
  if (mode.ftz) return op;
  if (const Handler direct = row_comparison(mode.type, mode.variant)) {
    op.run = direct;
  } else if (const Handler opposite =
                 row_comparison(mode.type, possible & ~unsigned{mode.variant})) {
    op.run = opposite;
    op.immediate = all_lanes;
  }
  return op;
}

/// The two predicates of a `setp`: for pairs of halves, one for each; else the test and its
/// opposite.
std::array<Slot, 2> decode_tests(Decoder& decoder, Mode mode) {
  Registers& registers = decoder.registers();
  const Slot a = decoder.read(1, mode.type);
  const Slot b = decoder.read(2, mode.type);
  const std::array tests{registers.scratch(pred), registers.scratch(pred)};
  if (mode.type.is_pair()) {
    mode.type = mode.type.half();
    const std::array upper{registers.scratch(f16), registers.scratch(f16)};
    decoder.compute(extraction(upper[0], a, 16));
    decoder.compute(extraction(upper[1], b, 16));
    decoder.compute(comparison(tests[0], a.as(mode.type), b.as(mode.type), mode));
    decoder.compute(comparison(tests[1], upper[0], upper[1], mode));
  } else {
    decoder.compute(comparison(tests[0], a, b, mode));
    decoder.compute(negation(tests[1], tests[0]));
  }
  if (const auto logic = decoder.take_any({"and", "or", "xor"})) {
    const Slot further = decoder.read(3, pred);
    for (const Slot test : tests)
      decoder.compute(combination(static_cast<Logic>(*logic), test, test, further));
  }
  return tests;
}

Mode take_comparison_mode(Decoder& decoder) {
  return {
      .type = decoder.take_type(), .ftz = decoder.take("ftz"), .variant = take_comparison(decoder)};
}

void decode_setp(Decoder& decoder) {
  const Mode mode = take_comparison_mode(decoder);
  const ptx::Operand& result = decoder.operand(0);
  const bool two_results = result.kind == ptx::Operand::Kind::pair;
  if (!two_results && decoder.operand_count() == 3 && !mode.type.is_pair()) {
    const Slot a = decoder.read(1, mode.type);
    const Slot b = decoder.read(2, mode.type);
    decoder.compute(comparison(decoder.write(result, pred), a, b, mode));
    return;
  }
  const auto tests = decode_tests(decoder, mode);
  decoder.copy(two_results ? result.parts.front() : result, tests[0]);
  if (two_results) decoder.copy(result.parts.back(), tests[1]);
}

void decode_set(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Mode mode = take_comparison_mode(decoder);
  const auto tests = decode_tests(decoder, mode);
  const bool pairs = mode.type.is_pair();
  const u64 truth = type.is_float() ? from_double(1, {.type = pairs ? type.half() : type})
                                    : low_bits(pairs ? 16 : type.bits);
  Op op = scalar_op([](const Lane& x) { return (x.a * x.c) | ((x.b * x.c) << 16); });
  op.slots = {decoder.write(0, type), tests[0], pairs ? tests[1] : Slot(),
              decoder.registers().constant(truth, b64)};
  decoder.compute(op);
}

template <typename T>
SMEMLAB_WIDE_VECTORS const Op* select(Machine& machine, const Op* op) {
  const Slot a = op->slots[1];
  const Slot b = op->slots[2];
  const Slot chosen = op->slots[3];
  return produce<T>(machine, op, [=](std::byte* registers, unsigned lane) {
    const T mask = T{0} - static_cast<T>((predicate(registers, chosen) & lane_bits[lane]) != 0);
    return (row<T>(registers, a)[lane] & mask) | (row<T>(registers, b)[lane] & ~mask);
  });
}

u64 select_by_sign(const Lane& x) {
  return compare_scalar({.a = x.c, .mode = x.mode}) != 0 ? x.a : x.b;
}

/// The variant is the index of the test. Zero counts as normal.
u64 test_class(const Lane& x) {
  const int kind = x.mode.type == f32 ? std::fpclassify(from_bits<float>(x.a))
                                      : std::fpclassify(from_bits<double>(x.a));
  const std::array tests{
      kind != FP_INFINITE && kind != FP_NAN, kind == FP_INFINITE, kind != FP_NAN, kind == FP_NAN,
      kind == FP_NORMAL || kind == FP_ZERO,  kind == FP_SUBNORMAL};
  return u64{tests[x.mode.variant]};
}

}  // namespace

Op equality(Slot result, Slot a, Slot b) {
  return comparison(result, a, b, {.type = a.type, .variant = equal});
}

bool decode_compare(Decoder& decoder, std::string_view opcode) {
  if (opcode == "setp") {
    decode_setp(decoder);
  } else if (opcode == "set") {
    decode_set(decoder);
  } else if (opcode == "selp") {
    const Type type = decoder.take_type();
    decoder.compute({.run = type.bits == 64 ? select<u64> : select<u32>, .flow = Flow::select},
                    {type, type, type, pred});
  } else if (opcode == "slct") {
    const Type type = decoder.take_type();
    const Mode mode{
        .type = decoder.take_type(), .ftz = decoder.take("ftz"), .variant = greater | equal};
    decoder.compute(scalar_op(select_by_sign, mode), {type, type, type, mode.type});
  } else if (opcode == "testp") {
    const Mode mode{.type = decoder.take_type(),
                    .variant = decoder.take_one(
                        {"finite", "infinite", "number", "notanumber", "normal", "subnormal"})};
    decoder.compute(scalar_op(test_class, mode), {pred, mode.type});
  } else {
    return false;
  }
  return true;
}

}  // namespace smemlab::sim

// PTX ISA, "Floating-Point Instructions" and "Half Precision Floating-Point Instructions".

#include <algorithm>
#include <functional>

#include "sim/instructions/floats.h"

namespace smemlab::sim {
namespace {

using Formula = double (*)(double a, double b, double c, const Mode& mode);

/// A double-precision result passes on a NaN operand. Of several, the second wins, then the third.
double with_payload(double result, double a, double b = 0, double c = 0) {
  const double source = std::isnan(b) ? b : std::isnan(c) ? c : a;
  return std::isnan(result) && std::isnan(source) ? from_bits<double>(to_bits(source) | quiet_bit)
                                                  : result;
}

/// Narrow numbers are computed as doubles, which have so many more bits that rounding twice gives
/// the same sum, product, quotient and root as rounding once.
u64 evaluate(Formula formula, const Lane& x) {
  if (x.mode.type.is_pair()) {
    Mode mode = x.mode;
    mode.type = mode.type.half();
    const auto half = [&](unsigned shift) {
      return evaluate(formula, {u16(x.a >> shift), u16(x.b >> shift), u16(x.c >> shift), 0, mode});
    };
    return half(0) | (half(16) << 16);
  }
  const auto operand = [&](u64 bits) { return to_double(bits, x.mode.type, x.mode.ftz); };
  const double a = operand(x.a);
  const double b = operand(x.b);
  const double c = operand(x.c);
  return from_double(with_payload(formula(a, b, c, x.mode), a, b, c), x.mode);
}

template <auto Function>
u64 unary(const Lane& x) {
  return evaluate([](double a, double, double, const Mode&) { return Function(a); }, x);
}

template <auto Function>
u64 binary(const Lane& x) {
  return evaluate([](double a, double b, double, const Mode&) { return Function(a, b); }, x);
}

/// An inexact sum gets an odd last bit, so that rounding it again gives what rounding once would.
double sum_rounded_to_odd(double a, double b) {
  const double sum = a + b;
  const double of_b = sum - a;
  const double error = (a - (sum - of_b)) + (b - of_b);
  const bool stays = !std::isfinite(sum) || error == 0 || (to_bits(sum) & 1) != 0;
  return stays ? sum : std::nextafter(sum, error > 0 ? HUGE_VAL : -HUGE_VAL);
}

/// Here rounding twice can differ, so it is left for the edge at which flushing needs more bits.
double fused(double a, double b, double c, const Mode& mode) {
  if (mode.type == bf16) return sum_rounded_to_odd(a * b, c);
  if (mode.type != f32) return std::fma(a, b, c);
  const float result =
      std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
  return mode.ftz && std::abs(result) == 0x1p-126F ? std::fma(a, b, c) : result;
}

/// Negative zero is less than zero. The variant is `.NaN`: one such operand is then enough.
template <bool Maximum>
double extreme(double a, double b, double /*c*/, const Mode& mode) {
  if (std::isnan(a) || std::isnan(b)) {
    if (mode.variant != 0 || (std::isnan(a) && std::isnan(b))) return b + a;
    return std::isnan(a) ? b : a;
  }
  const bool less = a < b || (a == b && std::signbit(a));
  return less == Maximum ? b : a;
}

template <Formula Function>
u64 formula(const Lane& x) {
  return evaluate(Function, x);
}

double reciprocal(double a) { return 1 / a; }
double reciprocal_root(double a) { return 1 / std::sqrt(a); }

/// If both operands are NaN, a division gives the first, unlike the other instructions.
u64 quotient(const Lane& x) {
  if (x.mode.type == f64 && std::isnan(from_bits<double>(x.a))) return x.a | quiet_bit;
  return binary<std::divides<double>{}>(x);
}

/// `div.approx` multiplies by a reciprocal, which is zero for the largest numbers.
double rough_quotient(double a, double b) {
  return std::abs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;
}

/// `.approx.ftz.f64` reads and writes only the upper word.
template <auto Function>
u64 upper_word(const Lane& x) {
  constexpr u64 upper = ~low_bits(32);
  const u64 result = unary<Function>({.a = x.a & upper, .mode = x.mode});
  return std::isnan(from_bits<double>(result)) ? u64{canonical_nan} << 32 : result & upper;
}

u64 copy_sign(const Lane& x) {
  const u64 size = low_bits(x.mode.type.bits - 1U);
  return (x.a & ~size) | (x.b & size);
}

template <typename Function>
struct WithGpuNan {
  auto operator()(auto... operands) const {
    const auto result = Function{}(operands...);
    if constexpr (sizeof result == sizeof(float)) {
      return std::isnan(result) ? from_bits<float>(canonical_nan) : result;
    } else {
      return with_payload(result, operands...);
    }
  }
};

/// Handlers for the usual modifiers.
struct Fast {
  Handler single_precision = nullptr;
  Handler double_precision = nullptr;
};

template <std::size_t Count, typename Function>
constexpr Fast fast(Function /*unused*/) {
  return {elementwise<float, Count, WithGpuNan<Function>>,
          elementwise<double, Count, WithGpuNan<Function>>};
}

struct Arithmetic {
  std::string_view opcode;
  unsigned operands;
  Scalar scalar;
  Fast fast;
};

constexpr auto fused_fast = fast<3>([](auto a, auto b, auto c) { return std::fma(a, b, c); });

constexpr std::array instructions{
    Arithmetic{"add", 2, float_sum, fast<2>(std::plus())},
    Arithmetic{"sub", 2, binary<std::minus<double>{}>, fast<2>(std::minus())},
    Arithmetic{"mul", 2, binary<std::multiplies<double>{}>, fast<2>(std::multiplies())},
    Arithmetic{"div", 2, quotient, {elementwise<float, 2, WithGpuNan<std::divides<>>>}},
    Arithmetic{"fma", 3, formula<fused>, fused_fast},
    Arithmetic{"mad", 3, formula<fused>, fused_fast},
    Arithmetic{"min", 2, formula<extreme<false>>},
    Arithmetic{"max", 2, formula<extreme<true>>},
    Arithmetic{"copysign", 2, copy_sign},
    Arithmetic{"neg", 1, unary<std::negate<double>{}>},
    Arithmetic{"abs", 1, unary<[](double a) { return std::abs(a); }>},
    Arithmetic{"rcp", 1, unary<reciprocal>},
    Arithmetic{"rsqrt", 1, unary<reciprocal_root>},
    Arithmetic{"sqrt", 1, unary<[](double a) { return std::sqrt(a); }>},
    Arithmetic{"sin", 1, unary<[](double a) { return std::sin(a); }>},
    Arithmetic{"cos", 1, unary<[](double a) { return std::cos(a); }>},
    Arithmetic{"tanh", 1, unary<[](double a) { return std::tanh(a); }>},
    Arithmetic{"lg2", 1, unary<[](double a) { return std::log2(a); }>},
    Arithmetic{"ex2", 1, unary<[](double a) { return std::exp2(a); }>},
};

Op arithmetic_op(const Arithmetic& entry, const Mode& mode, bool approximate) {
  if (approximate && entry.opcode == "div") return scalar_op(binary<rough_quotient>, mode);
  if (approximate && mode.ftz && mode.type == f64) {
    return scalar_op(entry.opcode == "rcp" ? upper_word<reciprocal> : upper_word<reciprocal_root>,
                     mode);
  }
  const bool usual = mode.rounding == Rounding::nearest && !mode.ftz && !mode.saturate;
  const Handler handler =
      mode.type == f64 ? entry.fast.double_precision : entry.fast.single_precision;
  if (usual && handler != nullptr && (mode.type == f32 || mode.type == f64))
    return {.run = handler};
  return scalar_op(entry.scalar, mode);
}

}  // namespace

u64 float_sum(const Lane& x) { return binary<std::plus<double>{}>(x); }

bool decode_float(Decoder& decoder, std::string_view opcode) {
  const auto type = decoder.last_type();
  const auto* entry = std::ranges::find(instructions, opcode, &Arithmetic::opcode);
  if (!type || !type->is_float() || entry == instructions.end()) return false;
  const Mode mode{
      .type = decoder.take_type(),
      .rounding = static_cast<Rounding>(decoder.take_any({"rn", "rz", "rm", "rp"}).value_or(0)),
      .ftz = decoder.take("ftz"),
      .saturate = decoder.take("sat"),
      .relu = decoder.take("relu"),
      .variant = static_cast<u8>(decoder.take("NaN"))};
  decoder.take("full");
  decoder.compute_uniform(arithmetic_op(*entry, mode, decoder.take("approx")), *type,
                          entry->operands);
  return true;
}

}  // namespace smemlab::sim

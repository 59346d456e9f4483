// PTX ISA, "Floating-Point Instructions" and "Half Precision Floating-Point Instructions".

#include <algorithm>
#include <functional>

#include "sim/instructions/floats.h"
#include "sim/instructions/rounding.h"

namespace smemlab::sim {
namespace {

using Formula = double (*)(double a, double b, double c, const Mode& mode);

/// Of `0.0 / 0.0`. Processors differ in its sign.
constexpr u64 fresh_double_nan = 0xFFF8'0000'0000'0000;

/// A double-precision result passes on a NaN operand. Of several, the second wins, then the third.
double with_payload(double result, double a, double b = 0, double c = 0) {
  const double source = std::isnan(b) ? b : std::isnan(c) ? c : a;
  const u64 nan = std::isnan(source) ? to_bits(source) | quiet_bit : fresh_double_nan;
  return std::isnan(result) ? from_bits<double>(nan) : result;
}

/// Narrow numbers are computed as doubles, which have so many more bits that rounding twice gives
/// the same sum, product, quotient and root as rounding once.
template <Formula Function>
u64 formula(const Lane& x) {
  const auto evaluate = [](u64 first, u64 second, u64 third, const Mode& mode) {
    const double a = to_double(first, mode.type, mode.ftz);
    const double b = to_double(second, mode.type, mode.ftz);
    const double c = to_double(third, mode.type, mode.ftz);
    return from_double(with_payload(Function(a, b, c, mode), a, b, c), mode);
  };
  if (!x.mode.type.is_pair()) return evaluate(x.a, x.b, x.c, x.mode);
  Mode mode = x.mode;
  mode.type = mode.type.half();
  const auto half = [&](unsigned shift) {
    return evaluate(u16(x.a >> shift), u16(x.b >> shift), u16(x.c >> shift), mode);
  };
  return half(0) | (half(16) << 16);
}

template <auto Function>
double of_one(double a, double /*b*/, double /*c*/, const Mode& /*mode*/) {
  return Function(a);
}

template <auto Function>
double of_two(double a, double b, double /*c*/, const Mode& /*mode*/) {
  return Function(a, b);
}

template <auto Function>
constexpr Scalar unary = formula<of_one<Function>>;
template <auto Function>
constexpr Scalar binary = formula<of_two<Function>>;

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

double magnitude(double a) { return std::abs(a); }
double root(double a) { return std::sqrt(a); }
double power_of_two(double a) { return std::exp2(a); }
double reciprocal(double a) { return 1 / a; }
double reciprocal_root(double a) { return 1 / std::sqrt(a); }

double directed_fma(double a, double b, double c, const Mode& mode) {
  return rounded_fma(a, b, c, mode.rounding);
}
double directed_product(double a, double b, double /*c*/, const Mode& mode) {
  return rounded_fma(a, b, std::copysign(0.0, a * b), mode.rounding);
}
double directed_quotient(double a, double b, double /*c*/, const Mode& mode) {
  return rounded_quotient(a, b, mode.rounding);
}

/// If both operands are NaN, a division gives the first, unlike the other instructions.
template <Scalar Divide>
u64 quotient(const Lane& x) {
  if (x.mode.type == f64 && std::isnan(from_bits<double>(x.a))) return x.a | quiet_bit;
  return Divide(x);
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

/// Null for an instruction that always rounds to the nearest. Narrow numbers are rounded twice, but
/// in one direction.
Scalar directed_form(std::string_view opcode) {
  using In = const Mode&;
  constexpr auto forms = std::to_array<std::pair<std::string_view, Scalar>>({
      {"add", formula<[](double a, double b, double, In in) {
         return rounded_fma(a, 1, b, in.rounding);
       }>},
      {"sub", formula<[](double a, double b, double, In in) {
         return rounded_fma(b, -1, a, in.rounding);
       }>},
      {"mul", formula<directed_product>},
      {"fma", formula<directed_fma>},
      {"mad", formula<directed_fma>},
      {"div", quotient<formula<directed_quotient>>},
      {"rcp", formula<[](double a, double, double, In in) {
         return rounded_quotient(1, a, in.rounding);
       }>},
      {"sqrt",
       formula<[](double a, double, double, In in) { return rounded_root(a, in.rounding); }>},
  });
  const auto found = std::ranges::find(forms, opcode, [](const auto& form) { return form.first; });
  return found == forms.end() ? nullptr : found->second;
}

/// Handlers for the usual modifiers.
struct Fast {
  Handler single_precision = nullptr;
  Handler double_precision = nullptr;
  Handler flushing = nullptr;  ///< in single precision, with `.ftz`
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

/// One that has a handler for single precision, made of its `Scalar`.
template <unsigned Count, Scalar Function, bool AlsoFlushing = false>
constexpr Arithmetic common(std::string_view opcode) {
  Fast handlers{elementwise<u32, Count, InMode<Function, Mode{.type = f32}>>};
  if constexpr (AlsoFlushing)
    handlers.flushing = elementwise<u32, Count, InMode<Function, Mode{.type = f32, .ftz = true}>>;
  return {opcode, Count, Function, handlers};
}

constexpr auto fused_fast = fast<3>([](auto a, auto b, auto c) { return std::fma(a, b, c); });

constexpr std::array instructions{
    Arithmetic{"add", 2, float_sum, fast<2>(std::plus())},
    Arithmetic{"sub", 2, binary<std::minus<double>{}>, fast<2>(std::minus())},
    Arithmetic{"mul", 2, binary<std::multiplies<double>{}>, fast<2>(std::multiplies())},
    Arithmetic{"div",
               2,
               quotient<binary<std::divides<double>{}>>,
               {elementwise<float, 2, WithGpuNan<std::divides<>>>}},
    Arithmetic{"fma", 3, formula<fused>, fused_fast},
    Arithmetic{"mad", 3, formula<fused>, fused_fast},
    common<2, formula<extreme<false>>>("min"),
    common<2, formula<extreme<true>>>("max"),
    Arithmetic{"copysign", 2, copy_sign},
    common<1, unary<std::negate<double>{}>>("neg"),
    common<1, unary<magnitude>>("abs"),
    common<1, unary<reciprocal>, true>("rcp"),
    common<1, unary<reciprocal_root>>("rsqrt"),
    common<1, unary<root>>("sqrt"),
    Arithmetic{"sin", 1, unary<[](double a) { return std::sin(a); }>},
    Arithmetic{"cos", 1, unary<[](double a) { return std::cos(a); }>},
    Arithmetic{"tanh", 1, unary<[](double a) { return std::tanh(a); }>},
    Arithmetic{"lg2", 1, unary<[](double a) { return std::log2(a); }>},
    common<1, unary<power_of_two>, true>("ex2"),
};

Op arithmetic_op(const Arithmetic& entry, const Mode& mode, bool approximate) {
  if (approximate && entry.opcode == "div") return scalar_op(binary<rough_quotient>, mode);
  if (approximate && mode.ftz && mode.type == f64) {
    return scalar_op(entry.opcode == "rcp" ? upper_word<reciprocal> : upper_word<reciprocal_root>,
                     mode);
  }
  if (const Scalar directed = directed_form(entry.opcode);
      directed != nullptr && mode.rounding != Rounding::nearest)
    return scalar_op(directed, mode);
  const bool usual = !mode.saturate && mode.variant == 0;
  Handler handler = nullptr;
  if (mode.type == f32) handler = mode.ftz ? entry.fast.flushing : entry.fast.single_precision;
  if (mode.type == f64 && !mode.ftz) handler = entry.fast.double_precision;
  if (usual && handler != nullptr) return {.run = handler};
  return scalar_op(entry.scalar, mode);
}

}  // namespace

u64 float_sum(const Lane& x) { return binary<std::plus<double>{}>(x); }

bool decode_float(Decoder& decoder, std::string_view opcode) {
  const auto type = decoder.last_type();
  const auto entry = std::ranges::find(instructions, opcode, &Arithmetic::opcode);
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

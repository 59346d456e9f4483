#include "sim/instructions/floats.h"

#include <algorithm>

#include "model/half.h"
#include "sim/instructions/rounding.h"

namespace smemlab::sim {
namespace {

constexpr u64 half_sign = 0x8000;
constexpr u64 half_nan = 0x7FFF;
constexpr int half_fraction_bits = 10;

/// Of `f16` or `bf16`.
constexpr u64 infinity_of(Type type) { return type.is_brain ? 0x7F80 : 0x7C00; }

double half_to_double(u64 bits) {
  const double value = model::half_value(bits);
  if (!std::isnan(value)) return value;
  return from_bits<double>(to_bits(value) | ((bits & low_bits(half_fraction_bits)) << 42));
}

u64 double_to_half(double value, Type type, Rounding rounding) {
  const int fraction_bits = type.is_brain ? 7 : half_fraction_bits;
  const int min_exponent = type.is_brain ? -126 : -14;
  if (std::isnan(value)) return half_nan;
  const u64 sign = std::signbit(value) ? half_sign : 0;
  if (std::isinf(value)) return sign | infinity_of(type);
  const int exponent = std::max(std::ilogb(value), min_exponent);
  const double scaled = std::ldexp(std::abs(value), fraction_bits - exponent);
  auto units = static_cast<u64>(scaled);
  const double rest = scaled - static_cast<double>(units);
  const bool nearest = rounding == Rounding::nearest;
  const bool outward = rounding == (sign != 0 ? Rounding::down : Rounding::up);
  if (nearest ? rest > 0.5 || (rest == 0.5 && units % 2 == 1) : outward && rest > 0) ++units;
  // The leading one of a normal number adds one to the exponent.
  const u64 size = (static_cast<u64>(exponent - min_exponent) << fraction_bits) + units;
  return sign | std::min(size, infinity_of(type) - (nearest || outward ? 0 : 1));
}

u64 flushed(u64 bits, Type type) {
  const u64 exponent = type == f64   ? to_bits(HUGE_VAL)
                       : type == f32 ? to_bits(HUGE_VALF)
                                     : infinity_of(type);
  return (bits & exponent) == 0 ? bits & ~low_bits(type.bits - 1U) : bits;
}

}  // namespace

double to_double(u64 bits, Type type, bool ftz) {
  if (ftz) bits = flushed(bits, type);
  if (type == f64) return from_bits<double>(bits);
  if (type == bf16) return from_bits<float>(bits << 16);
  return type == f32 ? from_bits<float>(bits) : half_to_double(bits);
}

u64 from_double(double value, const Mode& mode) {
  if (mode.saturate) value = value > 0 ? std::min(value, 1.0) : 0.0;
  if (mode.relu && value <= 0) value = 0;
  u64 bits = to_bits(value);
  if (mode.type == f32) {
    const auto narrowed = [&](double wide) {
      return mode.rounding == Rounding::nearest ? static_cast<float>(wide)
                                                : rounded_to_float(wide, mode.rounding);
    };
    bits = std::isnan(value) ? canonical_nan : to_bits(narrowed(value));
    // What reaches the least normal number only by a subnormal's coarser rounding is flushed too.
    if (mode.ftz && std::abs(narrowed(2 * value)) < 0x1p-125F) bits &= ~low_bits(31);
  } else if (mode.type != f64) {
    bits = double_to_half(value, mode.type, mode.rounding);
  }
  return mode.ftz ? flushed(bits, mode.type) : bits;
}

}  // namespace smemlab::sim

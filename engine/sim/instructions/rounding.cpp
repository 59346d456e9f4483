#include "sim/instructions/rounding.h"

#include <cmath>
#include <limits>

namespace smemlab::sim {
namespace {

/// Holds any product of two doubles exactly.
using Quad = __float128;

/// 0 also where either is not a number.
int side_of(Quad exact, Quad nearest) { return int{exact > nearest} - int{exact < nearest}; }

/// On which side of `nearest` the exact `a * b + c` lies.
int side_of_fma(double a, double b, double c, double nearest) {
  const Quad product = Quad{a} * b;
  const Quad sum = product + c;
  const Quad of_c = sum - product;
  return sum != nearest ? side_of(sum, nearest) : side_of((product - (sum - of_c)) + (c - of_c), 0);
}

template <typename Number>
Number directed(Number nearest, int side, Rounding rounding) {
  const int wanted = rounding == Rounding::up || (rounding == Rounding::zero && nearest < 0) ? 1
                     : rounding == Rounding::down || nearest > 0                             ? -1
                                                                                             : 0;
  if (rounding == Rounding::nearest || side == 0 || side != wanted) return nearest;
  return std::nextafter(nearest, std::numeric_limits<Number>::infinity() * Number(side));
}

}  // namespace

double rounded_fma(double a, double b, double c, Rounding rounding) {
  // Rounding down makes -0 of terms that cancel.
  const double nearest = rounding == Rounding::down ? -std::fma(-a, b, -c) : std::fma(a, b, c);
  return directed(nearest, side_of_fma(a, b, c, nearest), rounding);
}

double rounded_quotient(double a, double b, Rounding rounding) {
  const double nearest = a / b;
  return directed(nearest, side_of(a, Quad{nearest} * b) * (b < 0 ? -1 : 1), rounding);
}

double rounded_root(double a, Rounding rounding) {
  const double nearest = std::sqrt(a);
  return directed(nearest, side_of(a, Quad{nearest} * nearest), rounding);
}

double rounded_integer(std::uint64_t bits, bool is_signed, Rounding rounding) {
  const Quad exact =
      is_signed ? static_cast<Quad>(static_cast<std::int64_t>(bits)) : static_cast<Quad>(bits);
  const auto nearest = static_cast<double>(exact);
  return directed(nearest, side_of(exact, nearest), rounding);
}

float rounded_to_float(double value, Rounding rounding) {
  const auto nearest = static_cast<float>(value);
  return directed(nearest, int{value > nearest} - int{value < nearest}, rounding);
}

double rounded_to_whole(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::zero:
      return std::trunc(value);
    case Rounding::down:
      return std::floor(value);
    case Rounding::up:
      return std::ceil(value);
    default:
      return std::nearbyint(value);
  }
}

}  // namespace smemlab::sim

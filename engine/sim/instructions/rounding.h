#pragma once

#include <cstdint>

#include "sim/op.h"

/// Arithmetic in each of PTX's roundings. WebAssembly rounds only to the nearest, so a result is
/// worked out that way, and then moved by one place if it lies on the wrong side of the exact one.
namespace smemlab::sim {

/// `a * b + c`, rounded once.
double rounded_fma(double a, double b, double c, Rounding rounding);
double rounded_quotient(double a, double b, Rounding rounding);
double rounded_root(double a, Rounding rounding);
double rounded_integer(std::uint64_t bits, bool is_signed, Rounding rounding);
float rounded_to_float(double value, Rounding rounding);
double rounded_to_whole(double value, Rounding rounding);

}  // namespace smemlab::sim

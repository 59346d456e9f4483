#pragma once

#include <cmath>
#include <limits>

#include "sim/instructions/lanes.h"

/// Floating-point numbers as a GPU reads and writes them.
namespace smemlab::sim {

/// A single-precision result that is not a number always has these bits.
inline constexpr u32 canonical_nan = 0x7FFFFFFF;

/// In double precision a NaN keeps its payload, and gains this bit.
inline constexpr u64 quiet_bit = u64{1} << 51;

/// The value of a number of `type`. With `ftz`, a subnormal one counts as zero.
double to_double(u64 bits, Type type, bool ftz);

/// Rounds `value` to `mode.type`, and applies the mode's saturation and flushing.
u64 from_double(double value, const Mode& mode);

u64 float_sum(const Lane& x);

}  // namespace smemlab::sim

// PTX ISA, "Data Movement and Conversion Instructions: cvt".

#include <algorithm>

#include "sim/instructions/floats.h"
#include "sim/instructions/rounding.h"

namespace smemlab::sim {
namespace {

template <typename Result>
struct CastTo {
  Result operator()(auto value) const { return static_cast<Result>(value); }
};

/// Reads a register that holds a `Source`, of which the low bits are a `Narrow`.
template <typename Source, typename Narrow>
Handler extending(Width width) {
  constexpr auto to_wide = [](Source value) {
    return static_cast<u64>(static_cast<Narrow>(value));
  };
  constexpr auto to_word = [](Source value) {
    return static_cast<u32>(static_cast<Narrow>(value));
  };
  return width == Width::wide ? elementwise<Source, 1, decltype(to_wide)>
                              : elementwise<Source, 1, decltype(to_word)>;
}

/// Null for a pair of types that is too rare to have a handler of its own.
Handler integer_handler(Slot to, Slot from) {
  const Type narrow = to.type.bits <= from.type.bits ? to.type : from.type;
  const bool is_signed = narrow.is_signed();
  if (from.width == Width::wide) {
    if (narrow.bits == 64) return elementwise<u64, 1, CastTo<u64>>;
    return narrow.bits == 32 && to.width == Width::word ? elementwise<u64, 1, CastTo<u32>>
                                                        : nullptr;
  }
  if (narrow.bits == 32) return (is_signed ? extending<u32, i32> : extending<u32, u32>)(to.width);
  if (narrow.bits == 16) return (is_signed ? extending<u32, i16> : extending<u32, u16>)(to.width);
  if (to.type.bits == 16 && is_signed && !to.type.is_signed()) return nullptr;
  return (is_signed ? extending<u32, i8> : extending<u32, u8>)(to.width);
}

u64 highest(Type type) { return low_bits(type.is_signed() ? type.bits - 1U : type.bits); }
i64 lowest(Type type) { return type.is_signed() ? static_cast<i64>(~highest(type)) : 0; }

u64 saturate_integer(const Lane& x) {
  const auto value = static_cast<i64>(x.a);
  if (x.mode.from.is_signed() && value < 0) return std::max(value, lowest(x.mode.type));
  return std::min(x.a, highest(x.mode.type));
}

u64 integer_to_float(const Lane& x) {
  if (x.mode.rounding != Rounding::nearest)
    return from_double(rounded_integer(x.a, x.mode.from.is_signed(), x.mode.rounding), x.mode);
  const auto convert = [&](auto value) {
    return x.mode.type == f32 ? double{static_cast<float>(value)} : static_cast<double>(value);
  };
  return from_double(x.mode.from.is_signed() ? convert(static_cast<i64>(x.a)) : convert(x.a),
                     x.mode);
}

/// `.ftz` concerns single precision only.
double source_value(const Lane& x) {
  return to_double(x.a, x.mode.from, x.mode.ftz && x.mode.from == f32);
}

u64 float_to_integer(const Lane& x) {
  const Type type = x.mode.type;
  const double value = rounded_to_whole(source_value(x), x.mode.rounding);
  if (std::isnan(value))
    return x.mode.from == f64 || type.bits == 64 ? u64{1} << (type.bits - 1U) : 0;
  if (value <= static_cast<double>(lowest(type))) return lowest(type);
  if (value >= std::ldexp(1.0, std::bit_width(highest(type)))) return highest(type);
  return value < 0 ? static_cast<u64>(static_cast<i64>(value)) : static_cast<u64>(value);
}

/// What is left of a double-precision NaN's sign and payload in a narrower type.
u64 narrow_nan(u64 bits, Type type) {
  const unsigned fraction_bits = type == f32 ? 23 : type == bf16 ? 7 : 10;
  const u64 fraction = low_bits(fraction_bits);
  return ((bits >> 63) << (type.bits - 1U)) | (low_bits(type.bits - 1U) & ~fraction) |
         (((bits | quiet_bit) >> (52 - fraction_bits)) & fraction);
}

/// A variant other than 0 rounds the result to a whole number.
u64 float_to_float(const Lane& x) {
  Mode mode = x.mode;
  double value = source_value(x);
  if (std::isnan(value) && !mode.saturate) {
    if (mode.from == f64 && mode.type != f64) return narrow_nan(x.a, mode.type);
    if (mode.from == f32 && mode.ftz) value = from_bits<float>(canonical_nan);
  }
  mode.ftz = mode.ftz && mode.type == f32;
  return from_double(mode.variant != 0 ? rounded_to_whole(value, mode.rounding) : value, mode);
}

u64 floats_to_halves(const Lane& x) {
  const Mode mode{
      .type = x.mode.type.half(), .from = f32, .rounding = x.mode.rounding, .relu = x.mode.relu};
  return (float_to_float({.a = x.a, .mode = mode}) << 16) |
         float_to_float({.a = x.b, .mode = mode});
}

/// `cvt.rna.tf32.f32`: to the nearest with ten bits of fraction, and ties away from zero.
u64 to_tensor_float(const Lane& x) {
  return (std::isfinite(from_bits<float>(x.a)) ? x.a + 0x1000 : x.a) & 0xFFFFE000;
}

/// Tensor code does little else, so this has no branch.
struct WidenHalf {
  u32 operator()(u32 bits) const {
    const u32 size = (bits & 0x7FFF) << 13;
    const u32 finite = to_bits(from_bits<float>(size) * 0x1p112F);
    const u32 sign = (bits & 0x8000) << 16;
    return size < 0x0F800000    ? sign | finite
           : size == 0x0F800000 ? sign | 0x7F800000
                                : canonical_nan;
  }
};

/// Those that ordinary code has in its loops, such as for `x * 0.5`. Null for any other.
Handler usual_conversion(const Mode& mode) {
  constexpr Type u32_type{Type::Kind::unsigned_int, 32};
  if (mode.rounding != Rounding::nearest || mode.ftz || mode.relu || mode.variant != 0)
    return nullptr;
  const auto is = [&](Type to, Type from, bool saturate = false) {
    return mode.type == to && mode.from == from && mode.saturate == saturate;
  };
  if (is(f32, s32)) return elementwise<i32, 1, CastTo<float>>;
  if (is(f32, u32_type)) return elementwise<u32, 1, CastTo<float>>;
  if (is(f64, s32)) return elementwise<i32, 1, CastTo<double>>;
  if (is(f64, f32)) return elementwise<u32, 1, InMode<float_to_float, Mode{f64, f32}>>;
  if (is(f32, f64)) return elementwise<u64, 1, InMode<float_to_float, Mode{f32, f64}>>;
  if (is(f32, f32, true))
    return elementwise<u32, 1,
                       InMode<float_to_float, Mode{.type = f32, .from = f32, .saturate = true}>>;
  return nullptr;
}

Op conversion_op(const Mode& mode) {
  if (const Handler handler = usual_conversion(mode)) return {.run = handler};
  if (mode.type == f32 && mode.from == f16 && !mode.saturate)
    return {.run = elementwise<u32, 1, WidenHalf>};
  if (mode.type == f32 && mode.from == bf16 && !mode.ftz)
    return scalar_op([](const Lane& x) { return x.a << 16; });
  if (mode.from.is_integer())
    return scalar_op(mode.type.is_integer() ? saturate_integer : integer_to_float, mode);
  return scalar_op(mode.type.is_integer() ? float_to_integer : float_to_float, mode);
}

}  // namespace

Op conversion(Slot to, Slot from) {
  const Handler handler = integer_handler(to, from);
  Op op = handler != nullptr ? Op{.run = handler} : scalar_op([](const Lane& x) { return x.a; });
  op.slots = {to, from};
  return op;
}

bool decode_convert(Decoder& decoder, std::string_view opcode) {
  if (opcode != "cvt") return false;
  if (decoder.take("tf32")) {
    require(decoder.take("rna") && decoder.take_type() == f32);
    decoder.compute(scalar_op(to_tensor_float), {b32, f32});
    return true;
  }
  Mode mode{.type = decoder.take_type(),
            .from = decoder.take_type(),
            .ftz = decoder.take("ftz"),
            .saturate = decoder.take("sat"),
            .relu = decoder.take("relu")};
  const u8 rounding =
      decoder.take_any({"rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi"}).value_or(0);
  mode.rounding = static_cast<Rounding>(rounding % 4);
  mode.variant = rounding / 4;
  require(mode.type != pred && mode.from != pred && !mode.from.is_pair());
  if (mode.type.is_pair()) {
    decoder.compute(scalar_op(floats_to_halves, mode), {f16x2, f32, f32});
  } else if (mode.type.is_integer() && mode.from.is_integer() && !mode.saturate) {
    const Slot from = decoder.read(1, mode.from);
    decoder.compute(conversion(decoder.write(0, mode.type), from));
  } else {
    decoder.compute(conversion_op(mode), {mode.type, mode.from});
  }
  return true;
}

}  // namespace smemlab::sim

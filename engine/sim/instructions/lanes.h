#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "sim/instructions/families.h"
#include "sim/run/machine.h"
#include "support/vectors.h"

/// The two ways to compute a result for each lane. Common instructions have handlers of their own,
/// whose loops vectorise. The long tail shares one handler, which calls a `Scalar` for each lane.
namespace smemlab::sim {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

/// What a register holds of a `T`.
template <typename T>
using Held = std::conditional_t<sizeof(T) == sizeof(u64), u64, u32>;

template <typename T>
constexpr T from_bits(u64 bits) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<Held<T>>(bits));
  } else {
    return static_cast<T>(bits);
  }
}

template <typename T>
constexpr Held<T> to_bits(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Held<T>>(value);
  } else {
    return static_cast<Held<T>>(value);
  }
}

/// Calls `compute(registers, lanes)` for the running strand, and for each of `Machine::others`.
template <typename Compute>
const Op* in_each_warp(Machine& machine, const Op* op, Compute compute) {
  std::byte* registers = machine.registers;
  LaneMask lanes = machine.lanes;
  const std::span<const Member> others = std::exchange(machine.others, {});
  for (auto next = others.begin();; ++next) {
    compute(registers, lanes);
    if (next == others.end()) return op + 1;
    registers = next->registers;
    lanes = next->lanes;
  }
}

/// Sets the op's result to `value(registers, lane)` in the running lanes of each warp. `value` is
/// called for all lanes.
template <typename T, typename Value>
const Op* produce(Machine& machine, const Op* op, Value value) {
  return in_each_warp(machine, op, [=, to = op->slots[0]](std::byte* registers, LaneMask lanes) {
    T* const result = row<T>(registers, to);
    Row<T> staged;
    T* const out = lanes == all_lanes ? result : staged.data();
#pragma omp simd
    for (unsigned lane = 0; lane < warp_size; ++lane) out[lane] = value(registers, lane);
    if (lanes != all_lanes) assign(result, out, lanes);
  });
}

/// The same for a predicate, whose lanes `value(registers)` gives at once.
template <typename Value>
const Op* produce_predicate(Machine& machine, const Op* op, Value value) {
  return in_each_warp(machine, op, [=, to = op->slots[0]](std::byte* registers, LaneMask lanes) {
    assign(predicate(registers, to), value(registers), lanes);
  });
}

/// The same with one value for all lanes, cut down to the result's type.
const Op* produce_uniform(Machine& machine, const Op* op, u64 value);

/// A handler that applies `Function` to `Count` operands of type `T`. It must be harmless on any
/// values, because it also sees the lanes that are not running.
template <typename T, std::size_t Count, typename Function>
SMEMLAB_WIDE_VECTORS const Op* elementwise(Machine& machine, const Op* op) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return [&](auto... operands) {
      const auto value = [=](std::byte* registers, unsigned lane) {
        return to_bits(Function{}(from_bits<T>(row<Held<T>>(registers, operands)[lane])...));
      };
      return produce<decltype(value(nullptr, 0))>(machine, op, value);
    }(op->slots[Index + 1]...);
  }(std::make_index_sequence<Count>());
}

/// An op for integers of either width. Bits above a narrow type's are left as they fall.
template <std::size_t Count, typename Function>
Op integer_op(Type type, Function /*unused*/) {
  return {.run = type.width() == Width::wide ? elementwise<u64, Count, Function>
                                             : elementwise<u32, Count, Function>};
}

/// An op that calls `scalar` for each running lane.
Op scalar_op(Scalar scalar, Mode mode = {});

/// A `Scalar` with a fixed mode, for `elementwise`: all that other modes would need compiles away.
template <Scalar Function, Mode Fixed>
struct InMode {
  auto operator()(auto... operands) const {
    const std::array<u64, 3> all{static_cast<u64>(operands)...};
    const u64 result = Function({all[0], all[1], all[2], 0, Fixed});
    return static_cast<std::conditional_t<Fixed.type.bits == 64, u64, u32>>(result);
  }
};

/// An op for a `Function` of two integers that is harmless on any values. For 32 bits, which most
/// indices have, it becomes part of a handler of its own.
template <Scalar Function>
Op inlined_op(Type type) {
  if (type.bits != 32) return scalar_op(Function, {.type = type});
  return {.run = type.is_signed() ? elementwise<i32, 2, InMode<Function, Mode{.type = s32}>>
                                  : elementwise<u32, 2, InMode<Function, Mode{.type = b32}>>};
}

// Of `a` and `b` as integers of `mode.type`.
u64 minimum(const Lane& x);
u64 maximum(const Lane& x);

constexpr u64 low_bits(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

}  // namespace smemlab::sim

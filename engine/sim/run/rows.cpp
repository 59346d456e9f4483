#include "sim/run/rows.h"

#include "support/vectors.h"

namespace smemlab::sim {
namespace {

template <typename T>
void assign_row(T* to, const T* from, LaneMask lanes) {
  if (lanes == all_lanes) {
#pragma omp simd
    for (unsigned lane = 0; lane < warp_size; ++lane) to[lane] = from[lane];
  } else {
#pragma omp simd
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const T taken = T{0} - static_cast<T>((lanes & lane_bits[lane]) != 0);
      to[lane] = (from[lane] & taken) | (to[lane] & ~taken);
    }
  }
}

/// Extends with a mask and a sign bit instead of shifts, which vectorise badly.
template <typename To, typename From>
void extend_row(To* to, const From* from, Type type) {
  const std::uint64_t mask = ~std::uint64_t{0} >> (64U - type.bits);
  const std::uint64_t sign = type.is_signed() ? std::uint64_t{1} << (type.bits - 1U) : 0;
#pragma omp simd
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    to[lane] = static_cast<To>(((from[lane] & mask) ^ sign) - sign);
  }
}

template <typename T>
void scatter_row(T* to, const Row<std::uint64_t>& values, Type type, LaneMask lanes) {
  Row<T> extended;
  extend_row(extended.data(), values.data(), type);
  assign_row(to, extended.data(), lanes);
}

}  // namespace

SMEMLAB_WIDE_VECTORS void assign(std::uint32_t* to, const std::uint32_t* from, LaneMask lanes) {
  assign_row(to, from, lanes);
}

SMEMLAB_WIDE_VECTORS void assign(std::uint64_t* to, const std::uint64_t* from, LaneMask lanes) {
  assign_row(to, from, lanes);
}

SMEMLAB_WIDE_VECTORS void assign(std::byte* to_registers, Slot to, std::byte* from_registers,
                                 Slot from, LaneMask lanes) {
  if (to.width == Width::word) {
    assign_row(row<std::uint32_t>(to_registers, to), row<std::uint32_t>(from_registers, from),
               lanes);
  } else if (to.width == Width::wide) {
    assign_row(row<std::uint64_t>(to_registers, to), row<std::uint64_t>(from_registers, from),
               lanes);
  } else {
    assign(predicate(to_registers, to), predicate(from_registers, from), lanes);
  }
}

SMEMLAB_WIDE_VECTORS void gather(std::byte* registers, Slot slot, Row<std::uint64_t>& values) {
  if (slot.width == Width::word) {
    extend_row(values.data(), row<std::uint32_t>(registers, slot), slot.type);
  } else if (slot.width == Width::wide) {
    extend_row(values.data(), row<std::uint64_t>(registers, slot), slot.type);
  } else {
    values.fill(0);
    if (slot) for_each_lane(predicate(registers, slot), [&](unsigned lane) { values[lane] = 1; });
  }
}

SMEMLAB_WIDE_VECTORS void scatter(std::byte* registers, Slot slot, const Row<std::uint64_t>& values,
                                  LaneMask lanes) {
  if (slot.width == Width::word) {
    scatter_row(row<std::uint32_t>(registers, slot), values, slot.type, lanes);
  } else if (slot.width == Width::wide) {
    scatter_row(row<std::uint64_t>(registers, slot), values, slot.type, lanes);
  } else if (slot) {
    LaneMask set = 0;
    for_each_lane(lanes, [&](unsigned lane) { set |= values[lane] != 0 ? lane_bits[lane] : 0; });
    assign(predicate(registers, slot), set, lanes);
  }
}

void broadcast(std::byte* registers, Slot slot, std::uint64_t value, LaneMask lanes) {
  Row<std::uint64_t> values;
  values.fill(value);
  scatter(registers, slot, values, lanes);
}

}  // namespace smemlab::sim

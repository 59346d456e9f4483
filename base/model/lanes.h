#pragma once

#include <array>
#include <bit>
#include <optional>

#include "model/activity.h"

/// Sets of a warp's lanes.
namespace smemlab {

using model::LaneMask;

inline constexpr LaneMask all_lanes = 0xFFFFFFFF;

constexpr LaneMask lane_bit(unsigned lane) { return LaneMask{1} << lane; }
constexpr bool has_lane(LaneMask lanes, unsigned lane) { return ((lanes >> lane) & 1U) != 0; }
constexpr unsigned lowest_lane(LaneMask lanes) { return std::countr_zero(lanes); }
constexpr bool several(LaneMask lanes) { return (lanes & (lanes - 1)) != 0; }

constexpr unsigned lane_count(LaneMask lanes) { return std::popcount(lanes); }

/// The lanes of a block's warp that have a thread.
constexpr LaneMask launched_lanes(std::uint64_t block_threads, unsigned warp) {
  const std::uint64_t left = block_threads - (warp * model::warp_size);
  return left >= model::warp_size ? all_lanes : lane_bit(left) - 1;
}

enum class Shuffle : std::uint8_t { up, down, butterfly, indexed };

/// The lane that a shuffle with the operands `b` and `c` asks for (PTX ISA, "shfl.sync"). Nothing
/// if that is beyond the shuffle's width, so that the caller keeps its own value.
constexpr std::optional<unsigned> shuffle_source(Shuffle kind, unsigned caller, unsigned b,
                                                 unsigned c) {
  const auto lane = static_cast<int>(caller);
  const auto step = static_cast<int>(b & 31);
  const auto segment = static_cast<int>((c >> 8) & 31);
  const int bound = (lane & segment) | (static_cast<int>(c & 31) & ~segment);
  const int wanted = std::array{lane - step, lane + step, lane ^ step,
                                (lane & segment) | (step & ~segment)}[static_cast<unsigned>(kind)];
  if (kind == Shuffle::up ? wanted < bound : wanted > bound) return std::nullopt;
  return wanted;
}

/// The lanes that a shuffle's operand `c` divides the warp into groups of.
constexpr unsigned shuffle_width(unsigned c) { return 32 - ((c >> 8) & 31); }

/// Whether no lane has a partner that far away.
constexpr bool shuffles_too_far(Shuffle kind, unsigned b, unsigned c) {
  return (kind == Shuffle::up || kind == Shuffle::down) && b >= shuffle_width(c);
}

/// Calls `visit(lane)`, lowest first.
template <typename Visit>
void for_each_lane(LaneMask lanes, Visit&& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(lowest_lane(lanes));
}

}  // namespace smemlab

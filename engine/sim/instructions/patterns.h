#pragma once

#include <cstring>
#include <optional>

#include "sim/instructions/spaces.h"

/// Accesses of a whole warp whose addresses form a `model::Pattern`, as most do.
namespace smemlab::sim {

inline std::optional<model::Pattern> pattern_of(const u64* addresses) {
  const u64 first = addresses[0];
  const u64 along = addresses[1] - first;
  const unsigned row_bits = addresses[8] - first != 8 * along     ? 3
                            : addresses[16] - first != 16 * along ? 4
                                                                  : 5;
  const u64 across = row_bits == 5 ? 0 : addresses[1U << row_bits] - first;
  constexpr u64 longest = model::Pattern::longest_step;
  if (((along + longest) | (across + longest)) >= 2 * longest) return std::nullopt;
  // Each group of eight lanes lies in one row.
  const model::Pattern pattern(static_cast<i64>(along), static_cast<i64>(across), row_bits);
  const u64 second = row_bits == 3 ? across : 8 * along;
  const u64 third = row_bits == 3 ? 2 * across : row_bits == 4 ? across : 16 * along;
  u64 differences = 0;
  for (u64 lane = 0; lane < 8; ++lane) {
    const u64 expected =
        first + static_cast<u64>(i64{static_cast<i32>(along)} * static_cast<i32>(lane));
    differences |= (addresses[lane] ^ expected) | (addresses[lane + 8] ^ (expected + second)) |
                   (addresses[lane + 16] ^ (expected + third)) |
                   (addresses[lane + 24] ^ (expected + second + third));
  }
  return differences == 0 ? std::optional(pattern) : std::nullopt;
}

/// The offsets at which an access of `width` bytes in a pattern can start, within `size` bytes.
class Starts {
 public:
  Starts(model::Pattern pattern, unsigned width, u64 size) : misalignment_(width - 1) {
    const auto [low, high] = pattern.range();
    least_ = -low;
    if (const i64 room = static_cast<i64>(size) - width - (high - low);
        room >= 0 && pattern.is_aligned(width))
      count_ = room + 1;
  }

  [[nodiscard]] bool has(u64 offset) const {
    return offset - least_ < count_ && (offset & misalignment_) == 0;
  }

 private:
  u64 misalignment_;
  u64 least_ = 0;
  u64 count_ = 0;
};

/// Moves a `T` between each lane's place in a pattern and a register, lowest lane first.
template <typename T, model::EventKind Kind>
class PatternMover {
 public:
  /// A row has at least eight lanes.
  explicit PatternMover(model::Pattern pattern)
      : along_(pattern.along()), second_(pattern.at(group)), third_(pattern.at(2 * group)) {}

  void operator()(u8* first, Held<T>* held) const {
    // With a constant step, a group is one move.
    if (along_ == sizeof(T)) return move_groups<sizeof(T)>(first, held);
    if (along_ == 0) return move_groups<0>(first, held);
    move_lanes(first, held);
  }

 private:
  static constexpr unsigned group = 8;

  static void move(u8* bytes, Held<T>& held) {
    if constexpr (Kind == model::EventKind::load) {
      held = to_bits(load_element<T>(bytes));
    } else {
      store_element(bytes, static_cast<T>(held));
    }
  }

  template <typename Visit>
  void for_each_group(u8* first, Held<T>* held, Visit visit) const {
    visit(first, held);
    visit(first + second_, held + group);
    visit(first + third_, held + (2 * group));
    visit(first + second_ + third_, held + (3 * group));
  }

  template <std::size_t Step>
  void move_groups(u8* first, Held<T>* held) const {
    for_each_group(first, held, [](u8* bytes, Held<T>* own) {
      std::array<T, group> values;
      if constexpr (Kind == model::EventKind::store) {
        for (unsigned lane = 0; lane < group; ++lane) values[lane] = static_cast<T>(own[lane]);
        std::memcpy(bytes, Step == 0 ? &values.back() : values.data(),
                    Step == 0 ? sizeof(T) : sizeof values);
      } else {
        std::memcpy(values.data(), bytes, Step == 0 ? sizeof(T) : sizeof values);
        for (unsigned lane = 0; lane < group; ++lane)
          own[lane] = to_bits(values[Step == 0 ? 0 : lane]);
      }
    });
  }

  [[gnu::noinline]] void move_lanes(u8* first, Held<T>* held) const {
    for_each_group(first, held, [step = along_](u8* bytes, Held<T>* own) {
#pragma GCC unroll 8
      for (unsigned lane = 0; lane < group; ++lane) move(bytes + (lane * step), own[lane]);
    });
  }

  i64 along_;
  i64 second_;  ///< where that group of lanes starts
  i64 third_;
};

}  // namespace smemlab::sim

#pragma once

#include "model/activity.h"

namespace smemlab::check {

/// What an access may overlap with when nothing orders the two (docs/rules.md, "Order").
enum class Strength : std::uint8_t {
  plain,
  poll,  ///< a volatile load
  flag,  ///< a volatile store after a fence
  atomic,
  atomic_release,  ///< an atomic write that releases, by itself or after a fence
};

/// How an access was made.
struct Manner {
  model::EventKind kind = model::EventKind::load;
  Strength strength = Strength::plain;
  bool narrow = false;  ///< atomic only among the threads of its block

  [[nodiscard]] bool writes() const { return kind != model::EventKind::load; }
  [[nodiscard]] bool is_atomic() const { return strength >= Strength::atomic; }
  bool operator==(const Manner&) const = default;
};

/// Whether two accesses of one block may overlap, even if one writes.
constexpr bool are_compatible(Strength one, Strength other) {
  const auto [weaker, stronger] = std::minmax(one, other);
  if (weaker == Strength::plain) return false;
  if (weaker == Strength::poll)
    return stronger == Strength::flag || stronger == Strength::atomic_release;
  return stronger >= Strength::atomic;
}

/// Whether two accesses to one byte race unless something orders them.
inline bool conflict(Manner one, Manner other, bool in_one_block) {
  if (!one.writes() && !other.writes()) return false;
  return !are_compatible(one.strength, other.strength) ||
         (!in_one_block && (one.narrow || other.narrow));
}

}  // namespace smemlab::check

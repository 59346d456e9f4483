#pragma once

#include "host.h"

/// Makes an exercise's inputs from the argument `seed`. The seed's lowest two bits choose the kind:
/// random numbers; few different ones after an extreme; all alike; or an extreme at the very end.
/// Its third bit says which extreme.
class Inputs {
 public:
  Inputs(int argc, char** argv)
      : is_wide_(argument(argc, argv, "wide", 0) != 0),
        seed_(argument(argc, argv, "seed", 0)),
        state_(seed_) {}

  /// `factor` in a test with `wide=1`, and otherwise 1. Small numbers are easier to read in a
  /// picture, but only large ones show a type that is too narrow.
  int scale(int factor) const { return is_wide_ ? factor : 1; }

  /// The same for operand 0 or 1 of a product: they take turns, so that the product fits an `int`.
  int scale(int factor, int operand) const { return seed_ % 2 == operand ? scale(factor) : 1; }

  /// A random number from `low` to `high`, whatever the kind.
  int any(int low, int high) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + static_cast<int>((state_ >> 33) % (high - low + 1));
  }

  /// For a `Buffer` of `size` numbers from `low` to `high`, which are at least 4 apart.
  auto numbers(int size, int low, int high) {
    return [this, size, low, high, usual = any(low + 1, high - 3)](int i) {
      const int extreme = (seed_ & 4) != 0 ? high : low;
      if (seed_ % 4 == 1) return i == 0 ? extreme : usual + any(0, 2);
      if (seed_ % 4 == 2) return usual;
      if (seed_ % 4 == 3) return i == size - 1 ? extreme : any(low + 1, high - 1);
      return any(low, high);
    };
  }

  /// For a `Buffer` of numbers that all differ: up to `prime` of them, from `low` on.
  auto different(int low, int prime) {
    return [low, prime, start = any(0, prime), step = any(2, prime - 2)](int i) {
      return low + (start + i * step) % prime;
    };
  }

 private:
  bool is_wide_;
  int seed_;
  unsigned long long state_;
};

#pragma once

#include <cstdint>
#include <random>

namespace smemlab {

/// The same numbers for a seed on every platform, which the standard's distributions don't give.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::uint32_t below(std::uint64_t bound) {
    return static_cast<std::uint32_t>(((bits() >> 32) * bound) >> 32);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace smemlab

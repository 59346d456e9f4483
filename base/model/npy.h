#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace smemlab::model {

inline constexpr std::uint64_t most_npy_bytes = std::uint64_t{4} << 30;

struct NumpyArray {
  std::vector<std::uint64_t> shape;
  std::vector<double> numbers;  ///< in C's order
};

/// Reads a file that `numpy.save` wrote. Throws an `Error` with `name` in it.
NumpyArray read_npy(std::string_view bytes, std::string_view name);

}  // namespace smemlab::model

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/program.h"

namespace smemlab::model {

/// The numbers in one element of an array: one for `float`, three for `float3`.
struct NumberLayout {
  struct Number {
    std::uint32_t offset = 0;
    Type type;
    std::string path;  ///< "", ".x"
  };

  static constexpr std::size_t most_numbers = 64;

  std::uint64_t stride = 0;
  std::vector<Number> numbers;  ///< empty if the element holds anything else, or too many

  static NumberLayout of(const Program& program, Id element);
  static NumberLayout of_doubles();
};

/// An array of such elements, seen as one row of numbers.
struct Numbers {
  NumberLayout layout;
  std::vector<std::uint8_t> bytes;

  [[nodiscard]] std::uint64_t elements() const { return bytes.size() / layout.stride; }
  [[nodiscard]] std::uint64_t size() const { return elements() * layout.numbers.size(); }
  [[nodiscard]] const NumberLayout::Number& number(std::uint64_t index) const {
    return layout.numbers[index % layout.numbers.size()];
  }
  [[nodiscard]] bool is_float(std::uint64_t index) const {
    return number(index).type.kind == Type::Kind::floating;
  }
  /// Exact for integers of 64 bits too.
  [[nodiscard]] long double operator[](std::uint64_t index) const;
};

}  // namespace smemlab::model

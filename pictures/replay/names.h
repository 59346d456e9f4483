#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

/// What a lesson's step or the command line may ask to see.
namespace smemlab::replay {

/// What the colour of a cell stands for.
enum class Colouring : std::uint8_t { value, writer, writes, reads, bank, difference };

inline constexpr std::array<std::string_view, 6> colouring_names = {
    "value", "writer", "writes", "reads", "bank", "difference"};

constexpr std::optional<Colouring> colouring_named(std::string_view name) {
  for (std::size_t i = 0; i < colouring_names.size(); ++i) {
    if (colouring_names[i] == name) return static_cast<Colouring>(i);
  }
  return std::nullopt;
}

}  // namespace smemlab::replay

#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace smemlab::source {

inline constexpr std::size_t unmatched = static_cast<std::size_t>(-1);

/// For each line of either text, the index of its partner in the other, or `unmatched`.
struct Matching {
  std::vector<std::size_t> left;
  std::vector<std::size_t> right;
};

/// Matches the lines of two texts, counted from 0, as `git diff` does. Space around a line is
/// ignored.
Matching match_lines(std::string_view left, std::string_view right);

}  // namespace smemlab::source

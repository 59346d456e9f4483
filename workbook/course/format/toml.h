#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/format/mistakes.h"

namespace smemlab::course {

/// A TOML value, and where it stands in the lesson file.
struct Toml {
  enum class Kind : std::uint8_t { text, integer, boolean, list, table, real, other };
  Kind kind = Kind::other;
  std::string key;  ///< its own, or that of the list that it is in
  std::uint32_t line = 0;
  std::string text;
  std::int64_t number = 0;  ///< also of a boolean
  double real = 0;
  std::vector<Toml> items;
};

/// `text` starts on `first_line` of the lesson file. Gives nothing after a syntax error.
std::optional<Toml> parse_toml(std::string_view text, std::uint32_t first_line, Mistakes& mistakes);

}  // namespace smemlab::course

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace smemlab::source {

struct ExcerptRow {
  enum class Kind : std::uint8_t { same, removed, added, gap };

  Kind kind = Kind::same;
  std::string text;
  bool lit = false;
  bool continues = false;  ///< the row before, whose line was too long
};

/// One version of a file, with the lines, from 1, that matter.
struct Version {
  std::string_view text;
  std::span<const std::uint32_t> lit;
};

/// A unified diff in rows of `columns` characters. Every lit line is there whole. So is every
/// changed one, unless some are lit and `rows` is too few but not 0. Lines around them fill the
/// rest.
std::vector<ExcerptRow> excerpt(Version before, Version after, std::size_t columns,
                                std::size_t rows);

}  // namespace smemlab::source

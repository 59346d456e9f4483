#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source/syntax.h"

namespace smemlab::source {

struct ExcerptRow {
  /// A gap stands for lines that are left out, and a title names the file of the rows below it.
  enum class Kind : std::uint8_t { same, removed, added, gap, title };
  Kind kind = Kind::same;
  std::string text;
  std::vector<Syntax> syntax;  ///< of each byte of a line's text
  std::uint32_t line = 0;      ///< from 1, in the first version; of an added one, in the second
  bool lit = false;
  bool compiled_out = false;
  bool continues = false;  ///< the row before, whose line was too long
};

/// One version of a file. Lines count from 1.
struct Version {
  std::string text;
  std::vector<std::uint32_t> lit;  ///< those that matter
  std::vector<std::uint32_t> compiled_out;

  auto operator<=>(const Version&) const = default;
};

/// A unified diff in rows of `columns` characters. Every lit line is there whole, within its `#if`
/// and `#endif`. So is every changed line of code, unless some are lit and `rows` is too few but
/// not 0. Lines around them fill the rest. Only blank lines are left out without a gap.
std::vector<ExcerptRow> excerpt(const Version& before, const Version& after, std::size_t columns,
                                std::size_t rows);

/// Every line, unbroken.
std::vector<ExcerptRow> all_rows(const Version& file);

}  // namespace smemlab::source

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source/lexer.h"

namespace smemlab::source {

/// A file that the preprocessor may read or look for.
struct Include {
  std::string name;     ///< empty if a macro gives it
  bool quoted = false;  ///< else in angle brackets
  std::uint32_t line = 0;

  bool operator==(const Include&) const = default;
};

/// Of every `#include` and its relatives, and every `__has_include`, whatever `#if` is around them.
std::vector<Include> find_includes(const Tokens& tokens);

}  // namespace smemlab::source

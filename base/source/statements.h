#pragma once

#include "source/lexer.h"

namespace smemlab::source {

/// Where a statement can go that all who run the lines `first` and `second` of one function pass
/// between them: the first line of the outermost statement that holds `second` and not `first`.
/// Zero if there is none, as between the two branches of an `if`.
std::uint32_t statement_between(const Tokens& tokens, std::uint32_t first, std::uint32_t second);

/// The line of the innermost `if` whose braces hold a line, within its function; zero if there is
/// none.
std::uint32_t enclosing_if(const Tokens& tokens, std::uint32_t line);

/// The last line of the statement that starts on a line.
std::uint32_t statement_end(const Tokens& tokens, std::uint32_t line);

/// How often a name stands between the brackets after an `if` or a `while` on a line.
unsigned uses_in_condition(const Tokens& tokens, std::uint32_t line, std::string_view keyword,
                           std::string_view name);

}  // namespace smemlab::source

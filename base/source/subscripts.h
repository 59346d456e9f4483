#pragma once

#include <optional>
#include <vector>

#include "source/lexer.h"

namespace smemlab::source {

/// The subscripts of one use of an array: the value of each that is a plain decimal number.
using Subscripts = std::vector<std::optional<std::int64_t>>;

/// The uses of an array on a line, if each has all `dimensions` subscripts and none has its address
/// taken. Otherwise none: the line may treat the array as a row of elements, which is allowed.
std::vector<Subscripts> full_subscripts(const Tokens& tokens, std::uint32_t line,
                                        std::string_view array, std::size_t dimensions);

/// Whether a line assigns to an array that it also uses with other subscripts, as `s[t] += s[t +
/// 1]`.
bool combines_elements(const Tokens& tokens, std::uint32_t line);

}  // namespace smemlab::source

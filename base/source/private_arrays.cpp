#include "source/private_arrays.h"

#include <algorithm>

#include "source/lexer.h"

namespace smemlab::source {

std::string without_shared(std::string_view source) {
  std::string text(source);
  const Tokens tokens(source);
  const std::span<const Token> all = tokens.all();
  for (std::size_t first = 0, end = 1; end <= all.size(); ++end) {
    // A macro may hold a declaration, or a part of one, so a directive stands by itself.
    const bool ends_statement = end == all.size() || all[end - 1].is_one_of({";", "{", "}"}) ||
                                all[end].kind == Token::Kind::directive ||
                                all[end].in_directive != all[end - 1].in_directive;
    if (!ends_statement) continue;
    const auto statement = all.subspan(first, end - first);
    first = end;
    const auto has = [&](std::string_view word) {
      return std::ranges::count(statement, word, &Token::text) > 0;
    };
    if (!has("__shared__") || has("extern")) continue;
    for (const Token& token : statement) {
      if (token.is_one_of({"__shared__", "static"})) blank(text, token);
    }
  }
  return text;
}

}  // namespace smemlab::source

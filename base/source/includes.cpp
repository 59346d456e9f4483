#include "source/includes.h"

namespace smemlab::source {

std::vector<Include> find_includes(const Tokens& tokens) {
  std::vector<Include> includes;
  const std::span<const Token> all = tokens.all();
  for (std::size_t at = 2; at < all.size(); ++at) {
    const Token& operand = all[at];
    if (operand.kind == Token::Kind::header) {
      const bool quoted = operand.text.starts_with('"');
      std::string_view name = operand.text.substr(1);
      if (name.ends_with(quoted ? '"' : '>')) name.remove_suffix(1);
      includes.push_back({std::string(name), quoted, all[at - 2].line});
    } else if (operand.in_directive && leads_to_header(all[at - 2], all[at - 1])) {
      includes.push_back({.line = all[at - 2].line});
    }
  }
  return includes;
}

}  // namespace smemlab::source

#include "source/statements.h"

#include <algorithm>

namespace smemlab::source {

std::uint32_t statement_between(const Tokens& tokens, std::uint32_t first, std::uint32_t second) {
  const std::span<const Token> all = tokens.all();
  std::uint32_t found = second;
  int depth = 0;
  int least_depth = 0;
  int brackets = 0;
  bool after_statement = false;
  bool in_first = true;  // no statement has begun since the one that holds `first`
  for (auto token = std::ranges::lower_bound(all, first, {}, &Token::line);
       token != all.end() && token->line <= second; ++token) {
    if (token->in_directive || token->kind == Token::Kind::directive) continue;
    if (token->line == first) least_depth = depth;
    if (after_statement && token->line > first && depth <= least_depth &&
        !token->is_one_of({"else", "}", ";"})) {
      found = token->line;
      in_first = false;
    }
    if (token->text == "else" && in_first && depth <= least_depth) found = 0;
    if (token->text == "(") ++brackets;
    if (token->text == ")") brackets = std::max(brackets - 1, 0);
    if (token->text == "{") ++depth;
    if (token->text == "}" && --depth < least_depth && token->line < second) {
      least_depth = depth;
      in_first = true;
    }
    after_statement = brackets == 0 && token->is_one_of({";", "}"});
  }
  return found;
}

std::uint32_t enclosing_if(const Tokens& tokens, std::uint32_t line) {
  std::vector<std::uint32_t> open;  // for each brace, the line of its `if` or zero
  std::uint32_t last_if = 0;
  for (const Token& token : tokens.all()) {
    if (token.line >= line) break;
    if (token.in_directive) continue;
    if (token.is_one_of({"if", "else"})) last_if = token.line;
    if (token.text == "{") open.push_back(last_if);
    if (token.text == "}" && !open.empty()) open.pop_back();
    if (token.is_one_of({"{", "}", ";"})) last_if = 0;
  }
  return open.empty() ? 0 : std::ranges::max(open);
}

std::uint32_t statement_end(const Tokens& tokens, std::uint32_t line) {
  const std::span<const Token> all = tokens.all();
  int depth = 0;
  for (auto token = std::ranges::lower_bound(all, line, {}, &Token::line); token != all.end();
       ++token) {
    if (token->in_directive) continue;
    if (token->is_one_of({"(", "{"})) ++depth;
    if (token->is_one_of({")", "}"})) --depth;
    const bool goes_on = token + 1 != all.end() && token[1].text == "else";
    if (depth <= 0 && token->is_one_of({";", "}"}) && !goes_on) return token->line;
  }
  return line;
}

unsigned uses_in_condition(const Tokens& tokens, std::uint32_t line, std::string_view keyword,
                           std::string_view name) {
  unsigned uses = 0;
  int depth = 0;
  bool inside = false;
  for (const Token& token : tokens.on_line(line)) {
    if (token.text == keyword && !inside) depth = 0;
    inside |= token.text == keyword;
    if (token.text == "(") ++depth;
    if (token.text == ")" && --depth == 0) inside = false;
    if (inside && token.text == name) ++uses;
  }
  return uses;
}

}  // namespace smemlab::source

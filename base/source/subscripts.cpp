#include "source/subscripts.h"

#include <map>
#include <set>

#include "source/functions.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

/// Whether the tokens before a name end with a unary `&`, and any opening brackets after that.
/// After a closing bracket it could be binary, but it could also follow a cast.
bool takes_address(std::span<const Token> before) {
  while (!before.empty() && before.back().text == "(") before = before.first(before.size() - 1);
  if (before.empty() || before.back().text != "&") return false;
  if (before.size() == 1) return true;
  const Token& previous = before[before.size() - 2];
  const bool ends_operand = previous.kind == Token::Kind::number ||
                            previous.is_one_of({"]", "&"}) ||
                            (previous.kind == Token::Kind::word && previous.text != "return");
  return !ends_operand;
}

/// Reads the bracketed subscripts that `rest` starts with.
Subscripts read_subscripts(std::span<const Token> rest) {
  Subscripts found;
  while (!rest.empty() && rest[0].text == "[") {
    const std::size_t end = closing_bracket(rest) + 1;
    if (end > rest.size()) return found;
    const bool decimal = end == 3 && (rest[1].text == "0" || !rest[1].text.starts_with('0'));
    found.push_back(decimal ? parse_integer<std::int32_t>(rest[1].text) : std::nullopt);
    rest = rest.subspan(end);
  }
  return found;
}

}  // namespace

std::vector<Subscripts> full_subscripts(const Tokens& tokens, std::uint32_t line,
                                        std::string_view array, std::size_t dimensions) {
  const std::span<const Token> all = tokens.all();
  std::vector<Subscripts> uses;
  for (const Token& token : tokens.on_line(line)) {
    if (token.kind != Token::Kind::word || token.text != array) continue;
    const auto at = static_cast<std::size_t>(&token - all.data());
    uses.push_back(read_subscripts(all.subspan(at + 1)));
    if (uses.back().size() < dimensions || takes_address(all.first(at))) return {};
  }
  return uses;
}

bool combines_elements(const Tokens& tokens, std::uint32_t line) {
  const std::span<const Token> words = tokens.on_line(line);
  std::map<std::string_view, std::set<std::string>> uses;
  std::set<std::string_view> assigned;
  for (std::size_t name = 0; name < words.size(); ++name) {
    std::string use;
    std::size_t at = name + 1;
    for (int depth = 0; at < words.size() && (depth > 0 || words[at].text == "["); ++at) {
      use += words[at].text;
      depth += words[at].text == "[" ? 1 : words[at].text == "]" ? -1 : 0;
    }
    if (use.empty() || words[name].text == "]") continue;
    uses[words[name].text].insert(use);
    while (at + 2 < words.size() && words[at].text == ".") at += 2;
    if (at < words.size() && words[at].is_one_of({"+", "-", "*", "/", "|", "&", "^"})) ++at;
    if (at < words.size() && words[at].text == "=" &&
        (at + 1 == words.size() || words[at + 1].text != "="))
      assigned.insert(words[name].text);
  }
  return std::ranges::any_of(assigned, [&](auto array) { return uses[array].size() > 1; });
}

}  // namespace smemlab::source

#include "source/definitions.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "source/lexer.h"

namespace smemlab::source {
namespace {

using Words = std::vector<std::string>;
using Definitions = std::map<std::string, Words>;

/// Adds a whole declaration under each name that it gives to a constant or a type.
void add_declaration(const Words& words, Definitions& all) {
  const auto has = [&](const char* word) { return std::ranges::count(words, word) != 0; };
  const auto add = [&](const std::string& name) {
    all[name].insert(all[name].end(), words.begin(), words.end());
  };
  const bool is_constant = has("const") || has("constexpr") || has("using") || has("enum");
  int depth = 0;
  std::string open;  // of several constants in one declaration, each has only its own value
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    const std::string& before = words[at - 1];
    const bool has_value = is_constant && at + 1 < words.size() && words[at + 1] == "=";
    depth += word == "(" || word == "{" ? 1 : word == ")" || word == "}" ? -1 : 0;
    if (depth == 0 && has_value) {
      open = word;
      all[open].insert(all[open].end(), words.begin(), std::ranges::find(words, "=") - 1);
    } else if (has_value || ((before == "struct" || before == "class" || before == "union" ||
                              before == "enum") &&
                             at + 1 < words.size())) {
      add(word);
    }
    if (depth == 0 && word == "," && at + 2 < words.size() && words[at + 2] == "=") open.clear();
    if (!open.empty()) all[open].push_back(word);
  }
  if (words.size() > 1 && words.front() == "typedef") add(words.back());
}

Definitions definitions_in(std::string_view source) {
  const Tokens tokens(source);
  Definitions all;
  Words declaration;
  int depth = 0;
  bool is_function = false;
  for (std::size_t at = 0; at < tokens.all().size(); ++at) {
    const Token& token = tokens.all()[at];
    if (token.kind == Token::Kind::directive) {
      const std::span<const Token> directive = tokens.directive_at(at);
      if (directive.size() < 2 || directive[0].text != "define") continue;
      for (const Token& word : directive)
        all[std::string(directive[1].text)].emplace_back(word.text);
    }
    if (token.in_directive) continue;
    if (depth == 0 && token.text == "{")
      is_function = !declaration.empty() && declaration.back() == ")";
    depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
    if (depth != 0 || (token.text != ";" && !(is_function && token.text == "}"))) {
      declaration.emplace_back(token.text);
      continue;
    }
    if (!std::exchange(is_function, false)) add_declaration(declaration, all);
    declaration.clear();
  }
  return all;
}

/// The 16 of `#define TILE (16)` or `const int TILE = 16u`; empty for any other definition.
std::string number_in(const Words& words) {
  Words value(words.front() == "define" ? words.begin() + 2 : std::ranges::find(words, "="),
              words.end());
  std::erase_if(value,
                [](const std::string& word) { return word == "(" || word == ")" || word == "="; });
  const bool is_number =
      value.size() == 1 && value[0].find_first_not_of("0123456789uUlL") == std::string::npos;
  return is_number ? value[0].substr(0, value[0].find_first_of("uUlL")) : "";
}

bool are_alike(const Words& one, const Words& other) {
  return one == other || (!number_in(one).empty() && number_in(one) == number_in(other));
}

}  // namespace

std::map<std::string, std::string> definitions_used(std::string_view source,
                                                    std::string_view user) {
  const Definitions all = definitions_in(source);
  if (all.empty()) return {};
  const Tokens tokens(user);
  std::vector<std::string_view> waiting;
  for (const Token& token : tokens.all()) waiting.push_back(token.text);
  std::map<std::string, std::string> used;
  while (!waiting.empty()) {
    const auto found = all.find(std::string(waiting.back()));
    waiting.pop_back();
    if (found != all.end() && used.emplace(found->first, number_in(found->second)).second)
      waiting.insert(waiting.end(), found->second.begin(), found->second.end());
  }
  return used;
}

std::set<std::string> changed_definitions(std::string_view before, std::string_view after) {
  const Definitions old = definitions_in(before);
  const Definitions now = definitions_in(after);
  std::set<std::string> changed;
  std::multimap<std::string, std::string> users;
  std::vector<std::string> waiting;
  for (const auto& [name, words] : old) {
    if (const auto found = now.find(name); found != now.end() && !are_alike(found->second, words))
      waiting.push_back(name);
    for (const std::string& word : std::set(words.begin(), words.end())) users.emplace(word, name);
  }
  while (!waiting.empty()) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    if (!changed.insert(name).second) continue;
    for (auto [user, end] = users.equal_range(name); user != end; ++user)
      waiting.push_back(user->second);
  }
  return changed;
}

}  // namespace smemlab::source

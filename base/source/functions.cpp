#include "source/functions.h"

#include <algorithm>
#include <utility>

namespace smemlab::source {
namespace {

int nesting(const Token& token) {
  return token.is_one_of({"(", "[", "{"}) ? 1 : token.is_one_of({")", "]", "}"}) ? -1 : 0;
}

bool has(std::span<const Token> tokens, std::string_view word) {
  return std::ranges::count(tokens, word, &Token::text) != 0;
}

Parameter read_parameter(std::span<const Token> tokens) {
  tokens = tokens.first(std::ranges::find(tokens, "=", &Token::text) - tokens.begin());
  Parameter parameter;
  std::vector<Token> words;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.text == "[") {
      const std::size_t size =
          std::min(closing_bracket(tokens.subspan(at)) + 1, tokens.size() - at);
      if (std::exchange(parameter.is_pointer, true))
        parameter.rows += text_of(tokens.subspan(at, size));
      at += size - 1;
    } else if (token.is_one_of({"*", "const"})) {
      parameter.is_const |= token.text == "const" && !parameter.is_pointer;
      parameter.is_pointer |= token.text == "*";
    } else if (!token.is_one_of({"volatile", "__restrict__", "__restrict", "(", ")", "&"})) {
      words.push_back(token);
    }
  }
  if (words.size() > 1 && words.back().kind == Token::Kind::word) {
    parameter.name = words.back().text;
    words.pop_back();
  }
  parameter.type = text_of(words);
  return parameter;
}

std::vector<Parameter> read_parameters(std::span<const Token> list) {
  std::vector<Parameter> parameters;
  if (list.size() == 1 && list[0].text == "void") return parameters;
  for (const std::span<const Token> part : split_at_commas(list))
    parameters.push_back(read_parameter(part));
  return parameters;
}

}  // namespace

std::size_t closing_bracket(std::span<const Token> tokens) {
  int depth = 0;
  return std::ranges::find_if(tokens,
                              [&](const Token& token) { return (depth += nesting(token)) == 0; }) -
         tokens.begin();
}

std::vector<std::span<const Token>> split_at_commas(std::span<const Token> tokens) {
  std::vector<std::span<const Token>> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    depth += nesting(tokens[at]);
    if (depth != 0 || tokens[at].text != ",") continue;
    parts.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  if (!tokens.empty()) parts.push_back(tokens.subspan(start));
  return parts;
}

std::string text_of(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && token.begin != (&token - 1)->end) text += ' ';
    text += token.text;
  }
  return text;
}

std::vector<Function> all_functions(const Tokens& tokens) {
  const std::span<const Token> all = tokens.all();
  std::vector<Function> functions;
  std::size_t start = 0;  // of the declaration
  for (std::size_t at = 0; at + 1 < all.size(); ++at) {
    if (all[at].in_directive || all[at].is_one_of({";", "{", "}"})) start = at + 1;
    if (start > at || all[at].kind != Token::Kind::word || all[at + 1].text != "(") continue;
    const std::span<const Token> head = all.subspan(start, at - start);
    const std::size_t close = at + 1 + closing_bracket(all.subspan(at + 1));
    if (close + 1 < all.size() && all[close + 1].text == "{" && !head.empty()) {
      Function function{.name = std::string(all[at].text),
                        .is_kernel = has(head, "__global__"),
                        .head = head,
                        .parameters = read_parameters(all.subspan(at + 2, close - at - 2))};
      function.body = all.subspan(close + 1, closing_bracket(all.subspan(close + 1)));
      if (head.size() > 2 && head[0].text == "template") {
        const auto list = head.subspan(2);
        function.template_parameters =
            read_parameters(list.first(std::ranges::find(list, ">", &Token::text) - list.begin()));
      }
      functions.push_back(std::move(function));
    }
    at = close;
  }
  return functions;
}

std::vector<Function> void_functions(const Tokens& tokens) {
  std::vector<Function> functions = all_functions(tokens);
  std::erase_if(functions, [](const Function& each) { return !has(each.head, "void"); });
  return functions;
}

}  // namespace smemlab::source

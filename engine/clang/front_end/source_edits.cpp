#include "clang/front_end/source_edits.h"

#include <fmt/format.h>

#include <vector>

#include "source/lexer.h"

namespace smemlab::clang {
namespace {

constexpr std::string_view witness_prefix = "__smemlab_witness_";

struct ExternShared {
  const source::Token* keyword = nullptr;  ///< `extern`
  std::vector<std::string_view> arrays;    ///< the names before `[]`
  std::uint32_t end = 0;                   ///< after the semicolon
};

std::vector<ExternShared> extern_shared_in(const source::Tokens& tokens) {
  std::vector<ExternShared> found;
  const std::span all = tokens.all();
  ExternShared statement;
  bool is_shared = false;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const source::Token& token = all[at];
    if (token.in_directive) continue;
    is_shared |= token.text == "__shared__";
    if (token.text == "extern") statement.keyword = &token;
    if (token.text == "]" && at >= 2 && all[at - 1].text == "[")
      statement.arrays.push_back(all[at - 2].text);
    if (!token.is_one_of({";", "{", "}"})) continue;
    statement.end = token.end;
    if (token.text == ";" && is_shared && statement.keyword != nullptr) found.push_back(statement);
    statement = {};
    is_shared = false;
  }
  return found;
}

}  // namespace

std::string as_clang_accepts(std::string_view source) {
  std::string text(source);
  const source::Tokens tokens(source);
  for (std::size_t at = 0; at < tokens.all().size(); ++at) {
    if (tokens.all()[at].kind != source::Token::Kind::directive) continue;
    const auto words = tokens.directive_at(at);
    if (words.size() < 2 || words[0].text != "pragma" || words[1].text != "unroll") continue;
    for (const source::Token& word : words.subspan(1)) source::blank(text, word);
  }
  for (const ExternShared& declaration : extern_shared_in(tokens)) {
    if (declaration.arrays.empty()) source::blank(text, *declaration.keyword);
  }
  return text;
}

std::string with_extern_witnesses(std::string_view source) {
  std::string text;
  std::size_t copied = 0;
  const source::Tokens tokens(source);
  for (const ExternShared& declaration : extern_shared_in(tokens)) {
    text += source.substr(copied, declaration.end - copied);
    copied = declaration.end;
    for (const std::string_view name : declaration.arrays) {
      text += fmt::format(" static __attribute__((device, used)) decltype({0})* {1}{2}_{0};", name,
                          witness_prefix, declaration.end);
    }
  }
  return text += source.substr(copied);
}

bool is_extern_witness(std::string_view name) {
  return name.find(witness_prefix) != std::string_view::npos;
}

std::string_view witnessed_name(std::string_view witness) {
  return witness.substr(witness.find('_', witness_prefix.size()) + 1);
}

}  // namespace smemlab::clang

#include "clang/front_end/source_edits.h"

#include <fmt/format.h>

#include <vector>

#include "source/lexer.h"

namespace smemlab::clang {
namespace {

constexpr std::string_view witness_prefix = "__smemlab_witness_";

struct SharedDeclaration {
  const source::Token* extern_word = nullptr;
  const source::Token* device_word = nullptr;
  std::vector<std::string_view> unsized;  ///< the names before `[]`
  std::uint32_t end = 0;                  ///< after the semicolon
};

std::vector<SharedDeclaration> shared_declarations(const source::Tokens& tokens) {
  std::vector<SharedDeclaration> found;
  const std::span all = tokens.all();
  SharedDeclaration statement;
  bool is_shared = false;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const source::Token& token = all[at];
    if (token.in_directive) continue;
    is_shared |= token.text == "__shared__";
    if (token.text == "extern") statement.extern_word = &token;
    if (token.text == "__device__") statement.device_word = &token;
    if (token.text == "]" && at >= 2 && all[at - 1].text == "[")
      statement.unsized.push_back(all[at - 2].text);
    if (!token.is_one_of({";", "{", "}"})) continue;
    statement.end = token.end;
    if (token.text == ";" && is_shared) found.push_back(statement);
    statement = {};
    is_shared = false;
  }
  return found;
}

}  // namespace

std::string as_clang_accepts(std::string_view source) {
  std::string text(source);
  const source::Tokens tokens(source);
  const std::span all = tokens.all();
  for (std::size_t at = 0; at + 2 < all.size(); ++at) {
    if (all[at].text == "#" && all[at + 1].text == "pragma" && all[at + 2].text == "unroll") {
      for (const source::Token& word : tokens.directive_at(at).subspan(1))
        source::blank(text, word);
    }
    if (all[at].text == "__syncthreads" && all[at + 1].text == ";") source::blank(text, all[at]);
  }
  for (const SharedDeclaration& declaration : shared_declarations(tokens)) {
    if (declaration.device_word != nullptr) source::blank(text, *declaration.device_word);
    if (declaration.extern_word != nullptr && declaration.unsized.empty())
      source::blank(text, *declaration.extern_word);
  }
  return text;
}

std::string with_extern_witnesses(std::string_view source) {
  std::string text;
  std::size_t copied = 0;
  const source::Tokens tokens(source);
  for (const SharedDeclaration& declaration : shared_declarations(tokens)) {
    if (declaration.extern_word == nullptr) continue;
    text += source.substr(copied, declaration.end - copied);
    copied = declaration.end;
    for (const std::string_view name : declaration.unsized) {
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

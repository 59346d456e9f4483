#include "source/syntax.h"

#include <algorithm>
#include <string>

#include "source/lexer.h"

namespace smemlab::source {
namespace {

// Each word has a space on either side.
constexpr std::string_view keywords =
    " alignas alignof asm break case catch class const const_cast consteval constexpr continue"
    " decltype default delete do dynamic_cast else enum explicit extern false for friend goto if"
    " inline mutable namespace new noexcept nullptr operator override private protected public"
    " register reinterpret_cast return sizeof static static_assert static_cast struct switch"
    " template this throw true try typedef typename union using virtual volatile while ";
constexpr std::string_view types = " auto bool dim3 half half2 signed unsigned void ";
constexpr std::string_view vector_types =
    " char uchar short ushort int uint long ulong longlong ulonglong float double ";
constexpr std::string_view builtins = " blockDim blockIdx gridDim threadIdx warpSize ";

bool listed(std::string_view list, std::string_view word) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

Syntax kind_of_word(std::string_view word) {
  if (listed(keywords, word)) return Syntax::keyword;
  const bool sized = word.back() >= '1' && word.back() <= '4';
  if (listed(types, word) || word.ends_with("_t") ||
      listed(vector_types, word.substr(0, word.size() - (sized ? 1 : 0)))) {
    return Syntax::type;
  }
  const bool atomic =
      word.size() > 6 && word.starts_with("atomic") && word[6] >= 'A' && word[6] <= 'Z';
  const bool builtin = atomic || word.starts_with("__") || listed(builtins, word);
  return builtin ? Syntax::builtin : Syntax::plain;
}

Syntax kind_of(const Token& token) {
  switch (token.kind) {
    case Token::Kind::word:
      return kind_of_word(token.text);
    case Token::Kind::number:
      return Syntax::number;
    case Token::Kind::literal:
    case Token::Kind::header:
      return Syntax::string;
    case Token::Kind::comment:
      return Syntax::comment;
    case Token::Kind::directive:
      return Syntax::preprocessor;
    default:
      return Syntax::plain;
  }
}

}  // namespace

std::vector<Syntax> classify(std::string_view text) {
  std::vector<Syntax> kinds(text.size(), Syntax::plain);
  const Tokens tokens(text, Tokens::Comments::kept);
  bool after_hash = false;
  for (const Token& token : tokens.all()) {
    const bool names_directive = after_hash && token.in_directive;
    std::fill(kinds.begin() + token.begin, kinds.begin() + token.end,
              names_directive ? Syntax::preprocessor : kind_of(token));
    after_hash = token.kind == Token::Kind::directive;
  }
  return kinds;
}

}  // namespace smemlab::source

#include "grading/directives.h"

#include <algorithm>

#include "source/includes.h"
#include "support/text.h"

namespace smemlab::grading {
namespace {

/// Whether it is `<cstdint>`, `<cuda/atomic>`, `"cuda_runtime.h"` or the like.
bool is_toolkit_header(std::string_view operand) {
  const bool quoted = operand.starts_with('"');
  if (operand.size() < 3 || !operand.ends_with(quoted ? '"' : '>')) return false;
  std::string_view name = operand.substr(1, operand.size() - 2);
  if (quoted && !name.starts_with("cuda") && !name.starts_with("device_")) return false;
  if (name.ends_with(".h")) name.remove_suffix(2);
  return !name.starts_with('/') && std::ranges::all_of(name, [&](char byte) {
    return source::is_word_byte(byte) || (byte == '/' && !quoted);
  });
}

/// Whether the text is a directive, and not one of those known to read no file.
bool is_foreign(std::string_view text) {
  const source::Tokens tokens(text, source::Tokens::Comments::kept);
  if (tokens.all().empty() || tokens.all()[0].kind != source::Token::Kind::directive) return false;
  const std::span<const source::Token> words = tokens.directive_at(0);
  if (words.empty()) return trim(text).size() > tokens.all()[0].text.size();
  if (words[0].text == "include") {
    return words.size() < 2 || words[1].kind != source::Token::Kind::header ||
           !is_toolkit_header(words[1].text);
  }
  return !words[0].is_one_of({"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif",
                              "pragma", "error", "warning"});
}

/// Each place where a directive could start is lexed by itself: the line's start, and the end of
/// anything that may be a comment.
std::optional<std::string> first_foreign(std::string_view source) {
  const std::string text = source::join_continued_lines(source);
  const auto is_visible = [](char byte) { return byte > ' ' && byte <= '~'; };
  for (std::string_view rest : split_lines(text)) {
    while (!rest.empty()) {
      rest.remove_prefix(std::ranges::find_if(rest, is_visible) - rest.begin());
      const std::size_t comment_end = std::min(rest.find("*/"), rest.size());
      if (is_foreign(rest.substr(0, comment_end))) return std::string(trim(rest.substr(0, 80)));
      rest.remove_prefix(std::min(comment_end + 2, rest.size()));
    }
  }
  return std::nullopt;
}

}  // namespace

// Compilers differ on trigraphs, and on blanks after a line's last backslash. A directive counts if
// any of them would see it.
std::optional<std::string> foreign_directive(std::string_view source) {
  const std::string plain = normalise_text(source);
  for (std::string text : {plain, replace_all(replace_all(plain, "?\?/", "\\"), "?\?=", "#")}) {
    if (auto directive = first_foreign(text)) return directive;
    for (const char* blank : {"\\ ", "\\\t", "\\\v", "\\\f", "\\\r"}) {
      text = replace_all(text, blank, "_ ");
    }
    if (auto directive = first_foreign(text)) return directive;
  }
  // smemlab itself reads what `__has_include` names, to know when to compile again.
  for (const source::Include& include : source::find_includes(source::Tokens(plain))) {
    const std::string operand =
        include.quoted ? '"' + include.name + '"' : '<' + include.name + '>';
    if (!is_toolkit_header(operand)) return "__has_include(" + operand + ")";
  }
  return std::nullopt;
}

}  // namespace smemlab::grading

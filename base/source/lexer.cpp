#include "source/lexer.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace smemlab::source {
namespace {

using Kind = Token::Kind;
constexpr std::size_t nowhere = std::string_view::npos;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// The size of the line continuation that `text` starts with, or 0.
std::size_t continuation_size(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  const std::size_t end = text.find_first_not_of(" \t\v\f\r", 1);
  return end != nowhere && text[end] == '\n' ? end + 1 : 0;
}

std::size_t size_through(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == nowhere ? text.size() : at + closing.size();
}

/// `text` starts with the opening quote or bracket.
std::size_t quoted_size(std::string_view text, char closing, bool escapes) {
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == closing) return at + 1;
    if (escapes && text[at] == '\\' && at + 1 < text.size() && text[at + 1] != '\n') ++at;
  }
  return at;
}

/// `text` starts with the quote after `R`.
std::size_t raw_string_size(std::string_view text) {
  constexpr std::size_t longest_delimiter = 16;
  const std::size_t open = text.substr(0, longest_delimiter + 2).find_first_of("() \\\t\n");
  if (open == nowhere || text[open] != '(') return quoted_size(text, '"', true);
  return size_through(text, ")" + std::string(text.substr(1, open - 1)) + '"', open);
}

/// [lex.ppnumber]
std::size_t number_size(std::string_view text) {
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    const bool sign = (text[at] == '+' || text[at] == '-') &&
                      std::string_view("eEpP").find(text[at - 1]) != nowhere;
    const bool separator = text[at] == '\'' && at + 1 < text.size() && is_word_byte(text[at + 1]);
    if (!sign && !separator && !is_word_byte(text[at]) && text[at] != '.') break;
  }
  return at;
}

Token word_or_prefixed_literal(std::string_view text) {
  const std::size_t size = std::ranges::find_if_not(text, is_word_byte) - text.begin();
  const Token word{.text = text.substr(0, size), .kind = Kind::word};
  const std::string_view rest = text.substr(size);
  std::size_t quoted = 0;
  if (rest.starts_with('"') && word.is_one_of({"R", "LR", "uR", "UR", "u8R"})) {
    quoted = raw_string_size(rest);
  } else if ((rest.starts_with('"') || rest.starts_with('\'')) &&
             word.is_one_of({"L", "u", "U", "u8"})) {
    quoted = quoted_size(rest, rest[0], true);
  }
  return quoted == 0 ? word : Token{.text = text.substr(0, size + quoted), .kind = Kind::literal};
}

/// The text and the kind of the token that `text` starts with.
Token first_token(std::string_view text, bool starts_line, bool header_expected) {
  const auto take = [&](std::size_t size, Kind kind) {
    return Token{.text = text.substr(0, size), .kind = kind};
  };
  const char first = text[0];
  if (text.starts_with("//")) return take(text.find('\n'), Kind::comment);
  if (text.starts_with("/*")) return take(size_through(text, "*/", 2), Kind::comment);
  if (starts_line && first == '#') return take(1, Kind::directive);
  if (starts_line && text.starts_with("%:")) return take(2, Kind::directive);
  if (header_expected && (first == '<' || first == '"')) {
    return take(quoted_size(text, first == '<' ? '>' : '"', false), Kind::header);
  }
  if (first == '"' || first == '\'') return take(quoted_size(text, first, true), Kind::literal);
  if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) {
    return take(number_size(text), Kind::number);
  }
  if (is_word_byte(first)) return word_or_prefixed_literal(text);
  return take(text.starts_with("::") ? 2 : 1, Kind::symbol);
}

/// Follows the source while the lexer reads the joined text, to tell where its bytes came from.
class SourceCursor {
 public:
  explicit SourceCursor(std::string_view source) : source_(source) {}

  /// Goes forward to the byte that is at this offset in the joined text.
  void move_to(std::size_t joined_offset) {
    for (;; ++joined_offset_) {
      while (const std::size_t size = continuation_size(source_.substr(offset))) {
        offset += size;
        ++line;
      }
      if (joined_offset_ == joined_offset) return;
      if (source_[offset++] == '\n') ++line;
    }
  }

  std::uint32_t offset = 0;
  std::uint32_t line = 1;

 private:
  std::string_view source_;
  std::size_t joined_offset_ = 0;
};

}  // namespace

bool Token::is_one_of(std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, text) != texts.end();
}

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || is_digit(byte) ||
         byte == '_' || byte == '$' || static_cast<unsigned char>(byte) >= 0x80;
}

bool leads_to_header(const Token& first, const Token& second) {
  if (first.kind == Kind::directive) {
    return second.is_one_of({"include", "include_next", "import", "embed"});
  }
  return second.text == "(" &&
         first.is_one_of({"__has_include", "__has_include_next", "__has_embed"});
}

std::string join_continued_lines(std::string_view text) {
  std::string joined;
  joined.reserve(text.size());
  while (!text.empty()) {
    const std::size_t skipped = continuation_size(text);
    if (skipped == 0) joined += text.front();
    text.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return joined;
}

Tokens::Tokens(std::string_view source, Comments comments)
    : joined_(std::make_unique<std::string>(join_continued_lines(source))) {
  const std::string_view text = *joined_;
  SourceCursor cursor(source);
  Token before_last;
  Token last;  // comments aside; empty at a line's start
  for (std::size_t at = 0; at < text.size();) {
    if (static_cast<unsigned char>(text[at]) <= ' ') {
      if (text[at++] == '\n') before_last = last = {};
      continue;
    }
    Token token =
        first_token(text.substr(at), last.text.empty(), leads_to_header(before_last, last));
    token.in_directive = last.in_directive || token.kind == Kind::directive;
    cursor.move_to(at);
    token.begin = cursor.offset;
    token.line = cursor.line;
    at += token.text.size();
    cursor.move_to(at - 1);
    token.end = cursor.offset + 1;
    if (token.kind != Kind::comment) before_last = std::exchange(last, token);
    if (token.kind != Kind::comment || comments == Comments::kept) tokens_.push_back(token);
  }
}

std::span<const Token> Tokens::on_line(std::uint32_t line) const {
  return std::ranges::equal_range(tokens_, line, {}, &Token::line);
}

bool Tokens::mentions(std::uint32_t line, std::string_view word) const {
  return std::ranges::any_of(on_line(line), [&](const Token& token) {
    return token.kind == Kind::word && token.text == word;
  });
}

std::span<const Token> Tokens::directive_at(std::size_t index) const {
  const auto rest = all().subspan(index + 1);
  return {rest.begin(), std::ranges::find_if(rest, [](const Token& token) {
            return !token.in_directive || token.kind == Kind::directive;
          })};
}

std::string without_web_spaces(std::string_view source) {
  std::string plain;
  std::size_t done = 0;
  const Tokens tokens(source);
  for (const Token& token : tokens.all()) {
    if (token.kind != Token::Kind::literal) continue;
    plain += with_plain_spaces(source.substr(done, token.begin - done));
    plain += source.substr(token.begin, token.end - token.begin);
    done = token.end;
  }
  return plain + with_plain_spaces(source.substr(done));
}

std::size_t cell_magic_at(std::string_view source) {
  const std::size_t start = source.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && source.substr(start).starts_with("%%")
             ? start
             : std::string_view::npos;
}

void blank(std::string& source, const Token& token) {
  std::replace_if(
      source.begin() + token.begin, source.begin() + token.end,
      [](char byte) { return byte != '\n'; }, ' ');
}

}  // namespace smemlab::source

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The one reader of CUDA C++ text. It expands no macro and evaluates no `#if`.
namespace smemlab::source {

/// A preprocessing token, or a comment.
struct Token {
  enum class Kind : std::uint8_t {
    word,  ///< a name or a keyword
    number,
    literal,  ///< a string or a character, with its prefix and its quotes
    header,   ///< `<name>` or `"name"`, where an include names one
    comment,
    symbol,     ///< `::`, or any one other character
    directive,  ///< the `#` that starts a preprocessor line
  };

  std::string_view text;    ///< without line continuations
  std::uint32_t begin = 0;  ///< a byte offset in the source
  std::uint32_t end = 0;
  std::uint32_t line = 0;  ///< of its first byte, from 1
  Kind kind = Kind::symbol;
  bool in_directive = false;

  [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> texts) const;
};

/// Whether a byte can be part of a name. All bytes outside ASCII can.
bool is_word_byte(char byte);

/// Whether a header's name follows these two tokens, as after `#include`.
bool leads_to_header(const Token& first, const Token& second);

/// The text without line continuations: a backslash, perhaps blanks, and a line end.
std::string join_continued_lines(std::string_view text);

/// A source as tokens. Any bytes are accepted: a literal that is not closed ends with its line, and
/// a comment or a raw string with the text.
class Tokens {
 public:
  enum class Comments : std::uint8_t { dropped, kept };

  explicit Tokens(std::string_view source, Comments comments = Comments::dropped);

  [[nodiscard]] std::span<const Token> all() const { return tokens_; }

  /// Those that start on a line.
  [[nodiscard]] std::span<const Token> on_line(std::uint32_t line) const;

  /// Whether the line has the word outside its comments and literals.
  [[nodiscard]] bool mentions(std::uint32_t line, std::string_view word) const;

  /// What follows the `#` at `index`, to the end of its directive.
  [[nodiscard]] std::span<const Token> directive_at(std::size_t index) const;

 private:
  std::unique_ptr<const std::string> joined_;  ///< on the heap, so that tokens survive a move
  std::vector<Token> tokens_;
};

/// The source with `with_plain_spaces` applied to all but its literals.
std::string without_web_spaces(std::string_view source);

/// Where the line starts that makes a source a notebook's cell, such as `%%cuda`; else `npos`.
std::size_t cell_magic_at(std::string_view source);

/// Overwrites a token in its source with spaces, so that all lines and columns stay as they are.
void blank(std::string& source, const Token& token);

}  // namespace smemlab::source

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace smemlab::clang::ir {

struct Token {
  enum class Kind : std::uint8_t {
    word,  ///< a keyword or a number
    local,
    global,
    metadata,
    string,
    symbol,
    line_end,  ///< outside round and square brackets; the text ends with one
  };
  Kind kind = Kind::line_end;
  std::string text;  ///< without its sigil, its quotes and its escapes
  std::uint32_t line = 0;
};

/// Walks through the tokens of some IR. Whatever it doesn't find makes it throw `Unsupported`.
class Reader {
 public:
  explicit Reader(std::string_view text);

  [[nodiscard]] bool at_end() const { return next_ >= tokens_.size(); }
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(Token::Kind kind) const { return peek().kind == kind; }
  /// Whether that word or symbol comes.
  [[nodiscard]] bool at(std::string_view text, std::size_t ahead = 0) const;

  const Token& take();
  const std::string& take(Token::Kind kind);
  std::uint64_t take_number();
  bool accept(std::string_view text);
  void expect(std::string_view text);

  /// One token, or a bracket with all that it holds.
  void skip();
  void skip_line();

  [[nodiscard]] std::size_t position() const { return next_; }
  void seek(std::size_t position) { next_ = position; }

  [[noreturn]] void fail(std::string_view wanted) const;

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace smemlab::clang::ir

#include "clang/ir/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "clang/compile.h"
#include "support/text.h"

namespace smemlab::clang::ir {
namespace {

bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') ||
         std::string_view("_.$-+#").find(letter) != std::string_view::npos;
}

/// Removes a name or a quoted string from the front of `rest`.
std::string take_name(std::string_view& rest) {
  std::string name;
  if (!rest.starts_with('"')) {
    name.assign(rest.begin(), std::ranges::find_if_not(rest, is_name_letter));
    rest.remove_prefix(name.size());
    return name;
  }
  const std::size_t end = std::min(rest.find('"', 1), rest.size());
  for (std::size_t at = 1; at < end; ++at) {
    unsigned byte = static_cast<unsigned char>(rest[at]);
    if (rest.substr(at).starts_with("\\\\")) {
      ++at;
    } else if (byte == '\\' && at + 2 < end) {
      std::from_chars(rest.data() + at + 1, rest.data() + at + 3, byte, 16);
      at += 2;
    }
    name += static_cast<char>(byte);
  }
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return name;
}

}  // namespace

Reader::Reader(std::string_view text) {
  using Kind = Token::Kind;
  std::uint32_t line = 1;
  int depth = 0;
  while (!text.empty()) {
    const char first = text.front();
    if (first == ';') {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
      continue;
    }
    if (first == '"' || is_name_letter(first)) {
      tokens_.push_back({first == '"' ? Kind::string : Kind::word, take_name(text), line});
      continue;
    }
    text.remove_prefix(1);
    if (first == '%' || first == '@') {
      tokens_.push_back({first == '%' ? Kind::local : Kind::global, take_name(text), line});
    } else if (first == '!') {
      tokens_.push_back({Kind::metadata, take_name(text), line});
    } else if (first == '\n') {
      if (depth <= 0) tokens_.push_back({Kind::line_end, "", line});
      ++line;
    } else if (first != ' ') {
      depth += static_cast<int>(first == '(' || first == '[') -
               static_cast<int>(first == ')' || first == ']');
      tokens_.push_back({Kind::symbol, {first}, line});
    }
  }
  tokens_.push_back({Kind::line_end, "", line});
}

const Token& Reader::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool Reader::at(std::string_view text, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Token::Kind::word || token.kind == Token::Kind::symbol) &&
         token.text == text;
}

const Token& Reader::take() {
  if (at_end()) fail("more");
  return tokens_[next_++];
}

const std::string& Reader::take(Token::Kind kind) {
  if (!at(kind)) fail("something else");
  return take().text;
}

std::uint64_t Reader::take_number() {
  const auto number = parse_integer<std::uint64_t>(peek().text);
  if (!number) fail("a number");
  take();
  return *number;
}

bool Reader::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void Reader::expect(std::string_view text) {
  if (!accept(text)) fail(fmt::format("`{}`", text));
}

void Reader::skip() {
  int depth = 0;
  do {
    depth += static_cast<int>(at("(") || at("[") || at("{") || at("<")) -
             static_cast<int>(at(")") || at("]") || at("}") || at(">"));
    take();
  } while (depth > 0);
}

void Reader::skip_line() {
  while (take().kind != Token::Kind::line_end) {
  }
}

void Reader::fail(std::string_view wanted) const {
  throw Unsupported(fmt::format(
      "this code can't be compiled in a browser: line {} of Clang's output has `{}` in place of {}",
      peek().line, peek().text, wanted));
}

}  // namespace smemlab::clang::ir

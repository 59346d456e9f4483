#include <bit>
#include <charconv>
#include <sstream>
#include <utility>

#include "ptx/syntax/grammar.h"

namespace smemlab::ptx {
namespace {

using Kind = Operand::Kind;

constexpr const char* malformed = "a number is malformed or too large";

std::uint64_t read_integer(const Lexer& lexer, std::string_view digits, int base) {
  std::uint64_t value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value, base);
  if (error != std::errc{} || end != last) lexer.fail(malformed);
  return value;
}

/// Emscripten has no `std::from_chars` for it.
double read_decimal(const Lexer& lexer, std::string_view digits) {
  std::istringstream stream{std::string(digits)};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof()) lexer.fail(malformed);
  return value;
}

// PTX ISA, "Constants".
Operand parse_literal(Lexer& lexer) {
  std::string_view text = lexer.take(Token::Kind::number);
  const auto digits = [&](Kind kind, std::size_t skip, int base) {
    const auto bits = read_integer(lexer, text.substr(skip), base);
    return Operand{.kind = kind, .value = static_cast<std::int64_t>(bits)};
  };
  if (text.ends_with('U')) text.remove_suffix(1);
  const int prefix = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
  if (prefix == 'f' && text.size() == 10) return digits(Kind::f32, 2, 16);
  if (prefix == 'd') return digits(Kind::f64, 2, 16);
  if (prefix == 'x') return digits(Kind::integer, 2, 16);
  if (prefix == 'b') return digits(Kind::integer, 2, 2);
  if (text.find_first_of(".eE") != std::string_view::npos) {
    return {.kind = Kind::f64, .value = std::bit_cast<std::int64_t>(read_decimal(lexer, text))};
  }
  return digits(Kind::integer, 0, text[0] == '0' ? 8 : 10);
}

std::int64_t integer_of(const Lexer& lexer, const Operand& constant) {
  if (constant.kind != Kind::integer) lexer.fail("expected an integer");
  return constant.value;
}

int precedence(const Token& token) {
  if (token.kind != Token::Kind::symbol) return 0;
  constexpr std::pair<std::string_view, int> levels[] = {
      {"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4}, {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6}};
  for (const auto& [symbol, level] : levels) {
    if (symbol == token.text) return level;
  }
  return 0;
}

std::int64_t apply(const Lexer& lexer, char symbol, std::int64_t left, std::int64_t right) {
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  switch (symbol) {
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '&':
      return left & right;
    case '<':
      return left << (b & 63);
    case '>':
      return left >> (b & 63);
    case '+':
      return static_cast<std::int64_t>(a + b);
    case '-':
      return static_cast<std::int64_t>(a - b);
    case '*':
      return static_cast<std::int64_t>(a * b);
    default:
      if (right == 0) lexer.fail("a constant is divided by zero");
      return right == -1 ? static_cast<std::int64_t>(0 - a) : left / right;
  }
}

Operand parse_expression(Lexer& lexer, int above, unsigned depth);

Operand parse_unary(Lexer& lexer, unsigned depth) {
  if (lexer.at(Token::Kind::number)) return parse_literal(lexer);
  if (depth > max_nesting) lexer.fail("an expression is nested too deeply");
  if (lexer.accept("WARP_SZ")) return {.kind = Kind::integer, .value = 32};
  if (lexer.accept("+")) return parse_unary(lexer, depth + 1);
  if (lexer.accept("~")) {
    return {.kind = Kind::integer, .value = ~integer_of(lexer, parse_unary(lexer, depth + 1))};
  }
  if (lexer.accept("-")) {
    Operand result = parse_unary(lexer, depth + 1);
    if (result.kind == Kind::integer) {
      result.value = apply(lexer, '-', 0, result.value);
    } else {
      result.value ^= std::int64_t{1} << (result.kind == Kind::f32 ? 31 : 63);
    }
    return result;
  }
  if (!lexer.accept("(")) lexer.fail_expecting("an operand");
  Operand result = parse_expression(lexer, 0, depth + 1);
  lexer.expect(")");
  return result;
}

Operand parse_expression(Lexer& lexer, int above, unsigned depth) {
  Operand left = parse_unary(lexer, depth);
  for (int level = 0; (level = precedence(lexer.peek())) > above;) {
    const char symbol = lexer.take(Token::Kind::symbol)[0];
    const std::int64_t right = integer_of(lexer, parse_expression(lexer, level, depth + 1));
    left.value = apply(lexer, symbol, integer_of(lexer, left), right);
  }
  return left;
}

Operand parse_scalar(Lexer& lexer) {
  const bool negated = lexer.accept("!");
  if (!negated && (!lexer.at(Token::Kind::word) || lexer.at("WARP_SZ"))) {
    return parse_constant(lexer);
  }
  Operand result{.name = std::string(lexer.take(Token::Kind::word)), .negated = negated};
  result.value = parse_addend(lexer);
  return result;
}

Operand parse_group(Lexer& lexer, Kind kind, std::string_view close) {
  Operand result{.kind = kind};
  if (lexer.accept(close)) return result;
  do {
    result.parts.push_back(parse_scalar(lexer));
  } while (lexer.accept(","));
  lexer.expect(close);
  return result;
}

// A texture's coordinates always become a vector, by which `print` knows the square brackets.
Operand parse_address(Lexer& lexer) {
  Operand result = parse_scalar(lexer);
  if (lexer.accept("]")) {
    result.kind = Kind::address;
    result.negated = false;
    return result;
  }
  result = {.kind = Kind::vector, .parts = {result}};
  lexer.expect(",");
  do {
    result.parts.push_back(lexer.accept("{") ? parse_group(lexer, Kind::vector, "}")
                                             : parse_scalar(lexer));
  } while (lexer.accept(","));
  lexer.expect("]");
  Operand& last = result.parts.back();
  if (last.kind != Kind::vector) last = {.kind = Kind::vector, .parts = {last}};
  return result;
}

}  // namespace

Operand parse_constant(Lexer& lexer) { return parse_expression(lexer, 0, 0); }

std::int64_t parse_integer(Lexer& lexer) { return integer_of(lexer, parse_constant(lexer)); }

std::uint64_t parse_count(Lexer& lexer, std::uint64_t most) {
  const auto count = static_cast<std::uint64_t>(integer_of(lexer, parse_literal(lexer)));
  if (count > most) lexer.fail("a number is above its limit of " + std::to_string(most));
  return count;
}

std::int64_t parse_addend(Lexer& lexer) {
  return lexer.at("+") || lexer.at("-") ? parse_integer(lexer) : 0;
}

Operand parse_operand(Lexer& lexer, bool in_call) {
  if (lexer.accept("[")) return parse_address(lexer);
  if (in_call && lexer.accept("(")) return parse_group(lexer, Kind::list, ")");
  Operand first = lexer.accept("{") ? parse_group(lexer, Kind::vector, "}") : parse_scalar(lexer);
  if (!lexer.accept("|")) return first;
  return {.kind = Kind::pair, .parts = {std::move(first), parse_scalar(lexer)}};
}

}  // namespace smemlab::ptx

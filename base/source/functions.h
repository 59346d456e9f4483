#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/lexer.h"

namespace smemlab::source {

struct Parameter {
  std::string type;  ///< without qualifiers and stars: "unsigned int"
  std::string name;
  bool is_pointer = false;
  bool is_const = false;
  std::string rows;  ///< "[64]" of `float (*a)[64]` or `float a[][64]`
};

/// It points into the tokens that it came from.
struct Function {
  std::string name;
  bool is_kernel = false;
  std::span<const Token> head;  ///< up to its name
  std::vector<Parameter> template_parameters;
  std::vector<Parameter> parameters;
  std::span<const Token> body;
};

/// Those that the source defines, in its order. Whatever looks like one is among them, such as
/// `else if (x) {}`, so a caller goes by the head.
std::vector<Function> all_functions(const Tokens& tokens);

/// Those with `void` in their head.
std::vector<Function> void_functions(const Tokens& tokens);

/// Where the partner of the bracket that `tokens` starts with is; their size if it has none.
std::size_t closing_bracket(std::span<const Token> tokens);

/// The parts between the commas that are in no brackets.
std::vector<std::span<const Token>> split_at_commas(std::span<const Token> tokens);

/// The tokens, with a space wherever the source has a gap.
std::string text_of(std::span<const Token> tokens);

}  // namespace smemlab::source

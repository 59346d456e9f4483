#include "grading/hints.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/device_part.h"
#include "source/lexer.h"

namespace smemlab::grading {
namespace {

/// The first or the last word that a message quotes; empty if it has none.
std::string quoted_in(std::string_view message, bool is_first) {
  std::vector<std::string> words;
  for (std::size_t open = message.find_first_of("'\""); open != std::string_view::npos;) {
    const std::size_t close = message.find(message[open], open + 1);
    if (close == std::string_view::npos) break;
    words.emplace_back(message.substr(open + 1, close - open - 1));
    open = message.find_first_of("'\"", close + 1);
  }
  return words.empty() ? "" : is_first ? words.front() : words.back();
}

/// Whether the name first appears in what only the host can use.
bool is_host_code(const std::string& name, const std::string& text) {
  const std::string device = source::device_part(text);
  const auto first_line = [&](const std::string& code) {
    const source::Tokens tokens(code);
    const auto found = std::ranges::find(tokens.all(), name, &source::Token::text);
    return found == tokens.all().end() ? 0 : found->line;
  };
  return first_line(text) < first_line(device);
}

}  // namespace

std::string hint_for(const model::Diagnostic& error, const std::string& text) {
  const auto says = [&](std::string_view words) {
    return error.message.find(words) != std::string::npos;
  };
  const std::string name = quoted_in(error.message, !says("namespace \"std\""));
  if (says("std") && name == "numeric_limits")
    return "that is host code: write `INFINITY`, `FLT_MAX` from `<float.h>`, or `INT_MAX`";
  if (says("std") && (name == "max" || name == "min"))
    return "that is host code: leave out `std::`";
  if (says("std") && name == "swap") return "that is host code: swap them through a third variable";
  if ((says("undeclared") || says("is undefined")) && is_host_code(name, text))
    return fmt::format("`{}` is host code: put `__device__` before its definition", name);
  if (says("is ambiguous") || says("more than one instance"))
    return "give its arguments one type that it takes, such as with `(float)`";
  return "";
}

}  // namespace smemlab::grading

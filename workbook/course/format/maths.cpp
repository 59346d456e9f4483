#include "course/format/maths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace smemlab::course {
namespace {

constexpr auto formula_signs =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"times", "×"},
                                                                  {"cdot", "·"},
                                                                  {"le", "≤"},
                                                                  {"leq", "≤"},
                                                                  {"ge", "≥"},
                                                                  {"geq", "≥"},
                                                                  {"ne", "≠"},
                                                                  {"approx", "≈"},
                                                                  {"pm", "±"},
                                                                  {"to", "→"},
                                                                  {"sum", "∑"},
                                                                  {"sqrt", "√"},
                                                                  {"infty", "∞"},
                                                                  {"dots", "…"},
                                                                  {"log", "log"},
                                                                  {"max", "max"},
                                                                  {"min", "min"},
                                                                  {"bmod", "mod"}});

bool is_ascii_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/// Where the formula that opens at `start` closes. As in Pandoc, "$5 and $6" has none.
std::size_t formula_end(std::string_view text, std::size_t start) {
  const std::size_t end = text.find('$', start + 1);
  const bool closes = end != std::string_view::npos && end > start + 1 && text[start + 1] != ' ' &&
                      text[end - 1] != ' ' &&
                      (end + 1 == text.size() || text[end + 1] < '0' || text[end + 1] > '9');
  return closes ? end : std::string_view::npos;
}

void add_formula(std::string_view rest, Span style, Paragraph& paragraph, Mistakes& mistakes) {
  bool in_braces = false;
  while (!rest.empty()) {
    const char first = rest[0];
    const auto goes_on = [&](char byte) {
      return first == '\\' ? is_ascii_letter(byte) : continues_character(byte);
    };
    const std::string_view piece(rest.begin(),
                                 std::find_if_not(rest.begin() + 1, rest.end(), goes_on));
    rest.remove_prefix(piece.size());
    if (first == '^' || first == '_') {
      style.level = first == '^' ? 1 : -1;
      in_braces = rest.starts_with('{');
      rest.remove_prefix(in_braces ? 1 : 0);
      continue;
    }
    style.text = first == '-' ? "−" : piece;
    style.italic = is_ascii_letter(first);
    if (first == '\\') {
      const auto* const sign = std::ranges::find(formula_signs, piece.substr(1),
                                                 [](const auto& each) { return each.first; });
      if (sign == formula_signs.end())
        return mistakes.add(paragraph.line, fmt::format("`{}` is not drawn in a formula", piece));
      style.text = sign->second;
    }
    if (first != '}' || !std::exchange(in_braces, false)) paragraph.spans.push_back(style);
    if (!in_braces) style.level = 0;
  }
}

}  // namespace

void set_formulas(Paragraph& paragraph, Mistakes& mistakes) {
  for (Span& span : std::exchange(paragraph.spans, {})) {
    const std::string text = std::exchange(span.text, {});
    std::size_t done = 0;
    const auto add_text = [&](std::size_t end) {
      if (end > done) paragraph.spans.emplace_back(span).text = text.substr(done, end - done);
    };
    for (auto start = span.code ? std::string::npos : text.find('$'); start != std::string::npos;
         start = text.find('$', start + 1)) {
      const std::size_t end = formula_end(text, start);
      if (end == std::string::npos) continue;
      add_text(start);
      add_formula(std::string_view(text).substr(start + 1, end - start - 1), span, paragraph,
                  mistakes);
      start = end;
      done = end + 1;
    }
    add_text(text.size());
  }
}

}  // namespace smemlab::course

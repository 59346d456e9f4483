#include "pages/code.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/syntax.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

/// A piece's class is the number of its `source::Syntax`.
std::string coloured(std::string_view line, std::span<const source::Syntax> syntax) {
  std::string markup;
  for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
    while (end < line.size() && syntax[end] == syntax[start]) ++end;
    const std::string piece = escape_markup(line.substr(start, end - start));
    markup += syntax[start] == source::Syntax::plain
                  ? piece
                  : fmt::format("<i class=s{}>{}</i>", static_cast<int>(syntax[start]), piece);
  }
  return markup;
}

std::string code_row(std::string_view classes, const std::string& markup) {
  return fmt::format("<span class=\"{}\">{}\n</span>", classes, markup);
}

}  // namespace

std::string listing(source::Version file) {
  const std::vector<source::Syntax> syntax = source::classify(file.text);
  std::string markup;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(file.text)) {
    markup += code_row(std::ranges::count(file.lit, ++number) > 0 ? "lit" : "",
                       coloured(line, std::span(syntax).subspan(line.data() - file.text.data())));
  }
  return fmt::format("<pre class=\"code numbered\">{}</pre>\n", markup);
}

std::string excerpt(source::Version before, source::Version after) {
  using Kind = source::ExcerptRow::Kind;
  constexpr std::size_t columns = 400;  // the browser wraps them
  constexpr std::size_t rows = 10;
  std::string markup;
  bool matters = false;
  for (const source::ExcerptRow& row : source::excerpt(before, after, columns, rows)) {
    const char* change = row.kind == Kind::added     ? "added"
                         : row.kind == Kind::removed ? "removed"
                                                     : "";
    matters = matters || row.lit || *change != '\0';
    markup += code_row(fmt::format("{}{}", change, row.lit ? " lit" : ""),
                       coloured(row.text, source::classify(row.text)));
  }
  return matters ? fmt::format("<pre class=\"code\">{}</pre>\n", markup) : "";
}

}  // namespace smemlab::web

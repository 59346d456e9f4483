#include "projector/code_markup.h"

#include <fmt/format.h>

#include <array>

#include "source/diff/line_breaks.h"
#include "support/text.h"

namespace smemlab::web {
namespace {

using source::ExcerptRow;

/// A piece's class is the number of its `source::Syntax`.
std::string coloured(const ExcerptRow& row) {
  const std::string_view text = row.text;
  std::string markup;
  for (std::size_t start = row.continues ? source::indent_of(text) : 0, end = start;
       start < text.size(); start = end) {
    while (end < text.size() && row.syntax[end] == row.syntax[start]) ++end;
    const std::string piece = escape_markup(text.substr(start, end - start));
    markup += row.syntax[start] == source::Syntax::plain
                  ? piece
                  : fmt::format("<i class=s{}>{}</i>", static_cast<int>(row.syntax[start]), piece);
  }
  return markup;
}

}  // namespace

std::string code_markup(std::span<const ExcerptRow> rows, std::string_view classes) {
  constexpr std::array kinds{"same", "removed", "added", "gap", "title"};
  std::string markup;
  std::uint32_t highest = 0;
  for (std::size_t at = 0; at < rows.size();) {
    const ExcerptRow& row = rows[at];
    const char* kind = kinds.at(static_cast<std::size_t>(row.kind));
    if (row.line == 0) {
      markup += fmt::format("<span class=\"{}\">{}</span>", kind, escape_markup(rows[at++].text));
      continue;
    }
    std::string pieces = fmt::format("<span>{}</span>", coloured(rows[at++]));
    for (; at < rows.size() && rows[at].continues; ++at)
      pieces += fmt::format(" <span>{}</span>", coloured(rows[at]));
    markup += fmt::format(R"(<span class="{}{}{}" data-line="{}" style="--indent:{}">{}</span>)",
                          kind, row.lit ? " lit" : "", row.compiled_out ? " compiled-out" : "",
                          row.line, std::min<std::size_t>(source::indent_of(row.text), 12), pieces);
    highest = std::max(highest, row.line);
  }
  return fmt::format("<div class=\"code {}\" style=\"--digits:{}\">{}</div>\n", classes,
                     std::to_string(highest).size(), markup);
}

}  // namespace smemlab::web

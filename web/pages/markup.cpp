#include "pages/markup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace smemlab::web {

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string message(std::string_view text) {
  std::string markup;
  for (bool code = false; !text.empty(); code = !code) {
    const std::string_view piece = text.substr(0, text.find('`'));
    markup += code ? fmt::format("<code>{}</code>", escape_markup(piece)) : escape_markup(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return markup;
}

std::string spans(const course::Paragraph& paragraph) {
  std::string markup;
  unsigned column = 0;
  for (const course::Span& span : paragraph.spans) {
    for (; column < span.column; ++column) markup += "</td><td>";
    std::string piece = escape_markup(span.text);
    if (span.level != 0)
      piece = fmt::format("<{0}>{1}</{0}>", span.level > 0 ? "sup" : "sub", piece);
    if (!span.meaning.empty())
      piece = fmt::format(R"(<abbr title="{}">{}</abbr>)", escape_markup(span.meaning), piece);
    // A short expression is not broken at its spaces.
    const bool is_short = span.text.size() <= 32 && span.text.find(' ') != std::string::npos;
    if (span.code) piece = fmt::format("<code{}>{}</code>", is_short ? " class=short" : "", piece);
    if (span.italic) piece = fmt::format("<em>{}</em>", piece);
    if (span.bold) piece = fmt::format("<strong>{}</strong>", piece);
    if (!span.link.empty())
      piece = fmt::format(R"(<a href="{}">{}</a>)", escape_markup(span.link), piece);
    markup += piece;
  }
  return markup;
}

std::string prose(const course::RichText& text) {
  std::string markup;
  for (const course::Paragraph& paragraph : text) {
    if (paragraph.image) {
      markup += fmt::format(
          "<p><img alt=\"{}\" style=\"max-width:100%\" src=\"data:image/png;base64,{}\"></p>\n",
          escape_markup(course::plain_text({paragraph})), base64(paragraph.image->bytes));
      continue;
    }
    if (paragraph.kind == course::Paragraph::Kind::row) {
      constexpr std::string_view table_end = "</table>\n";
      markup = markup.ends_with(table_end) ? markup.substr(0, markup.size() - table_end.size())
                                           : markup + "<table cellpadding=\"4\">";
      markup += fmt::format("<tr><td>{}</td></tr>{}", spans(paragraph), table_end);
      continue;
    }
    const char* tag = paragraph.kind == course::Paragraph::Kind::code    ? "pre"
                      : paragraph.kind == course::Paragraph::Kind::quote ? "blockquote"
                                                                         : "p";
    const std::string item = paragraph.depth == 0
                                 ? ""
                                 : fmt::format(R"( data-marker="{}" style="--depth:{}")",
                                               escape_markup(paragraph.marker), paragraph.depth);
    markup += fmt::format("<{0}{1}>{2}</{0}>\n", tag, item, spans(paragraph));
  }
  return markup;
}

std::string aside(std::string_view summary, std::string_view markup) {
  return fmt::format("<details class=\"aside\"><summary>{}</summary>\n{}</details>\n",
                     escape_markup(summary), markup);
}

std::string folded(std::string_view summary, std::string_view markup) {
  return fmt::format("<details><summary>{}</summary>\n{}</details>\n", escape_markup(summary),
                     markup);
}

}  // namespace smemlab::web

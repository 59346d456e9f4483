#include "grading/csv.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace smemlab::grading {
namespace {

char separator_of(std::string_view text) {
  std::string outside;  // of quotes, in the first line
  bool is_quoted = false;
  for (const char byte : text) {
    if (byte == '"') is_quoted = !is_quoted;
    if (!is_quoted && byte == '\n') break;
    if (!is_quoted) outside += byte;
  }
  return std::ranges::max({',', ';', '\t'}, {},
                          [&](char each) { return std::ranges::count(outside, each); });
}

}  // namespace

Csv Csv::parse(std::string_view bytes) {
  std::string text = normalise_text(bytes);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  Csv table{.separator = separator_of(text)};
  Row row(1);
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"' && is_quoted && text[at + 1] == '"') {
      row.back() += text[at++];
    } else if (byte == '"' && (is_quoted || row.back().empty())) {
      is_quoted = !is_quoted;
    } else if (byte == table.separator && !is_quoted) {
      row.emplace_back();
    } else if (byte == '\n' && !is_quoted) {
      if (row != Row(1)) table.rows.push_back(row);
      row = Row(1);
    } else {
      row.back() += byte;
    }
  }
  if (is_quoted) throw Error("a quote is not closed");
  return table;
}

std::string Csv::bytes() const {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& field : row) {
      if (&field != row.data()) text += separator;
      const bool needs_quotes = field.find_first_of("\",;\t\n") != std::string::npos;
      text += needs_quotes ? '"' + replace_all(field, "\"", "\"\"") + '"' : field;
    }
    text += "\r\n";
  }
  return std::ranges::any_of(text, continues_character) ? "\xEF\xBB\xBF" + text : text;
}

std::string inert_field(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  return trim(line).find_first_of("=+-@") == 0 ? "'" + line : line;
}

}  // namespace smemlab::grading

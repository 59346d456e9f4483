#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace smemlab::grading {

/// A table as a spreadsheet or a gradebook saves it.
struct Csv {
  using Row = std::vector<std::string>;

  std::vector<Row> rows;
  char separator = ',';

  /// The separator is the comma, semicolon or tab that the first line has most of. Throws an
  /// `Error` if a quote is not closed.
  static Csv parse(std::string_view bytes);

  /// With a byte order mark if it has accents, since Excel reads UTF-8 only after one.
  [[nodiscard]] std::string bytes() const;
};

/// Text for a field, on one line. An apostrophe keeps a spreadsheet from taking it for a formula.
std::string inert_field(std::string_view text);

}  // namespace smemlab::grading

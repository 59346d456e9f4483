#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gui/editor/text_buffer.h"

namespace smemlab::gui {

/// Breaks a buffer's lines into rows that fit a width, after a space where there is one. The other
/// calls take the buffer as it was at the last `update`.
class Wrapping {
 public:
  struct Row {
    std::size_t start = 0;  ///< byte offsets
    std::size_t end = 0;
    std::size_t indent = 0;  ///< the column of `start`: a line's later rows hang below its first
  };

  /// Does nothing unless the text or the width has changed.
  void update(const TextBuffer& buffer, std::size_t columns);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// `line` may be the number of lines, which gives the number of rows.
  [[nodiscard]] std::size_t first_row(std::size_t line) const { return first_rows_[line]; }

  // An offset at a break belongs to the row that starts there.
  [[nodiscard]] std::size_t row_of(std::size_t offset) const;
  [[nodiscard]] std::size_t column_of(const TextBuffer& buffer, std::size_t offset) const;

  /// The place in a row that is nearest to a column.
  [[nodiscard]] std::size_t offset_at(const TextBuffer& buffer, std::size_t row,
                                      std::size_t column) const;

 private:
  void add_line(const TextBuffer& buffer, std::size_t line);

  std::vector<Row> rows_;
  std::vector<std::size_t> first_rows_;
  std::size_t columns_ = 0;
  std::optional<std::uint64_t> revision_;
};

}  // namespace smemlab::gui

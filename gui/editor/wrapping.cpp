#include "gui/editor/wrapping.h"

#include <algorithm>

namespace smemlab::gui {

void Wrapping::update(const TextBuffer& buffer, std::size_t columns) {
  if (revision_ == buffer.revision() && columns_ == columns) return;
  revision_ = buffer.revision();
  columns_ = columns;
  rows_.clear();
  first_rows_.assign(1, 0);
  for (std::size_t line = 0; line < buffer.line_count(); ++line) {
    add_line(buffer, line);
    first_rows_.push_back(rows_.size());
  }
}

void Wrapping::add_line(const TextBuffer& buffer, std::size_t line) {
  constexpr std::size_t hang = 4;
  const std::size_t first_word = buffer.indent_end(line);
  const std::size_t end = buffer.line_end(line);
  const std::size_t indent = std::min(buffer.column_of(first_word) + hang, columns_ / 2);
  Row row{buffer.line_start(line), end};
  std::size_t word = row.start;  // the start of the row's last word
  std::size_t column = 0;
  for (std::size_t at = row.start; at < end;) {
    if (at > first_word && buffer.text()[at - 1] == ' ') word = at;
    column = buffer.column_after(at, column);
    if (column <= columns_ || at == row.start) {
      at = buffer.next(at);
      continue;
    }
    if (word > row.start) at = word;
    rows_.push_back({row.start, at, row.indent});
    row = {at, end, indent};
    column = indent;
  }
  rows_.push_back(row);
}

std::size_t Wrapping::row_of(std::size_t offset) const {
  return std::ranges::upper_bound(rows_, offset, {}, &Row::start) - rows_.begin() - 1;
}

std::size_t Wrapping::column_of(const TextBuffer& buffer, std::size_t offset) const {
  const Row& row = rows_[row_of(offset)];
  std::size_t column = row.indent;
  for (std::size_t at = row.start; at < offset; at = buffer.next(at)) {
    column = buffer.column_after(at, column);
  }
  return column;
}

std::size_t Wrapping::offset_at(const TextBuffer& buffer, std::size_t row,
                                std::size_t column) const {
  const auto [start, end, indent] = rows_[row];
  const std::size_t last = row_of(end) == row ? end : buffer.previous(end);
  std::size_t at = start;
  for (std::size_t left = indent; at < last; at = buffer.next(at)) {
    const std::size_t right = buffer.column_after(at, left);
    if (2 * column <= left + right) break;
    left = right;
  }
  return at;
}

}  // namespace smemlab::gui

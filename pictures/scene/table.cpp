#include "scene/table.h"

namespace smemlab::scene {
namespace {

void add_table_row(Canvas& canvas, Box line, std::span<const TableColumn> columns,
                   const TableRow& row, bool titles) {
  canvas.fill(line.min, line.max, row.background);
  canvas.fill({line.min.x, line.max.y - 1}, line.max, with_alpha(canvas.colours().border, 0.6F));
  Target target{.box = line,
                .tip = [tip = row.tip](Point) { return tip; },
                .lights_up = row.click != nullptr};
  if (row.click) target.click = [click = row.click](Point) { click(); };
  canvas.target(std::move(target));
  const float gap = canvas.px(10);
  float spare = line.width() + gap;
  float shares = 0;
  for (const TableColumn& column : columns) {
    spare -= column.width + gap;
    shares += column.share;
  }
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const TableColumn& column = columns[index];
    const auto& [text, colour] = row.cells[index];
    const FontScope font(canvas, titles ? Font::text : column.font);
    Box cell = line.take_left(
        column.width + (column.share > 0 ? std::max(spare, 0.0F) * column.share / shares : 0));
    line.take_left(gap);
    if (column.numbers) cell = cell.take_right(canvas.text_width(text));
    canvas.label(cell, text, colour);
  }
}

}  // namespace

float table_height(const Canvas& canvas, std::size_t rows) {
  return (canvas.font_size() + std::round(canvas.px(3))) * static_cast<float>(rows + 1);
}

void add_table(Canvas& canvas, Box box, Scroll& scroll, std::span<const TableColumn> columns,
               std::size_t rows, const std::function<TableRow(std::size_t)>& row) {
  const float height = table_height(canvas, 0);
  TableRow titles;
  for (const TableColumn& column : columns)
    titles.cells.emplace_back(column.title, canvas.colours().muted);
  const float right = box.max.x - canvas.px(scroll_bar_size);
  const auto add = [&](Box line, const TableRow& cells, bool is_titles) {
    add_table_row(canvas, {line.min, {std::max(right, line.min.x), line.max.y}}, columns, cells,
                  is_titles);
  };
  add(box.take_top(height), titles, true);
  add_rows(canvas, box, scroll, rows, height,
           [&](std::size_t index, Box line) { add(line, row(index), false); });
}

}  // namespace smemlab::scene

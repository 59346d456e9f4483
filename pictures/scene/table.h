#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "scene/scrolling.h"

namespace smemlab::scene {

struct TableColumn {
  std::string title;
  float width = 0;       ///< in pixels
  float share = 0;       ///< of the width that the columns leave over
  bool numbers = false;  ///< set to the right
  Font font = Font::text;
};

struct TableRow {
  std::vector<std::pair<std::string, Colour>> cells;
  Colour background = 0;
  std::string tip;
  std::function<void()> click;
};

/// That a table with this many rows needs, in the current font.
float table_height(const Canvas& canvas, std::size_t rows);

/// Titles that stay, above rows that scroll. `row(index)` is called only for those in sight.
void add_table(Canvas& canvas, Box box, Scroll& scroll, std::span<const TableColumn> columns,
               std::size_t rows, const std::function<TableRow(std::size_t)>& row);

}  // namespace smemlab::scene

#include "scene/views/memory/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace smemlab::scene {
namespace {

using Heading = Grid::Heading;
using replay::Region;

std::int64_t power_of_two_within(std::int64_t limit) {
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(limit, 1))));
}

/// Elements with one index, in rows of a power of two.
Grid wrapped(const Region& region, std::int64_t first_index, std::int64_t elements,
             std::int64_t most_columns) {
  const std::int64_t fields = std::ssize(region.fields);
  const bool one_row = elements * fields <= most_columns;
  const std::int64_t across = one_row ? elements : power_of_two_within(most_columns / fields);
  Grid grid{.cells = elements * fields, .columns = across * fields, .first_index = first_index};
  if (!region.scalar) {
    grid.row_step = one_row && (fields == 1 || elements == 1) ? 0 : across;
    grid.heading = one_row ? Heading::index : Heading::distance;
  }
  if (fields > 1) grid.heading = Heading::member;
  if (fields > 4 * most_columns) {
    grid = {.cells = grid.cells, .columns = power_of_two_within(most_columns)};
  }
  return grid;
}

std::string plane_caption(const Region& region, std::int64_t plane, std::size_t inner_axes) {
  std::string caption;
  for (std::size_t axis = inner_axes; axis-- > 0;) {
    caption.insert(0, fmt::format("[{}]", plane % region.inner_shape[axis]));
    plane /= region.inner_shape[axis];
  }
  return fmt::format("[{}]{}", region.first + plane, caption);
}

}  // namespace

Point Grid::corner(std::int64_t row, std::int64_t column) const {
  return {std::round(origin.x + (cell.x * static_cast<float>(column))),
          std::round(origin.y + (cell.y * static_cast<float>(row)))};
}

std::vector<Grid> arrange(const Region& region, std::int64_t most_columns) {
  constexpr std::int64_t most_planes = 16;
  constexpr std::int64_t tall = 32;
  const auto& shape = region.inner_shape;
  const std::int64_t cells = region.cell_count();
  if (cells == 0) return {};
  if (shape.empty()) return {wrapped(region, region.first, region.count, most_columns)};

  const std::int64_t columns = shape.back() * std::ssize(region.fields);
  const std::int64_t rows = cells / columns;
  Grid model{.columns = columns, .row_step = 1, .heading = Heading::index};
  const bool wraps = columns > most_columns && rows <= most_planes / 2;
  const bool has_planes = shape.size() > 1 && rows / shape.rbegin()[1] <= most_planes;
  if (wraps) {
    model = wrapped(region, 0, shape.back(), most_columns);
  } else if (has_planes) {
    model.cells = columns * shape.rbegin()[1];
  } else {
    // A tall, narrow array continues in further columns, as a newspaper does.
    const std::int64_t parts =
        std::min({most_columns / (columns + 3), rows / (tall / 2), most_planes});
    model.cells = (rows > tall && parts > 1 ? (rows + parts - 1) / parts : rows) * columns;
    model.row_step = shape.size() == 1 ? 1 : 0;
  }
  std::vector<Grid> grids;
  for (std::int64_t first = 0; first < cells; first += model.cells) {
    Grid& grid = grids.emplace_back(model);
    grid.first_cell = first;
    grid.cells = std::min(model.cells, cells - first);
    if (wraps || has_planes) {
      grid.caption = plane_caption(region, first / model.cells, shape.size() - (wraps ? 1 : 2));
    } else {
      grid.first_index = region.first + (first / columns);
    }
  }
  return grids;
}

}  // namespace smemlab::scene

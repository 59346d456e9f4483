#include "scene/views/memory/indices.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "scene/canvas.h"

namespace smemlab::scene {
namespace {

using Heading = Grid::Heading;
using replay::Region;

/// The smallest power of two of things, each `size` long, that reaches `least`.
std::int64_t label_step(float size, float least) {
  return static_cast<std::int64_t>(
      std::bit_ceil(static_cast<std::uint64_t>(std::ceil(least / size))));
}

float index_gap(const Canvas& canvas) {
  return canvas.on_grid() ? 2 * canvas.medium().character.x : canvas.px(3);
}

void add_row_indices(Canvas& canvas, const Grid& grid, Point origin, Box visible) {
  const std::int64_t step = label_step(grid.cell.y, canvas.px(index_size * 0.78F));
  const auto first =
      static_cast<std::int64_t>(std::max(0.0F, (visible.min.y - grid.origin.y) / grid.cell.y));
  for (std::int64_t row = first - (first % step); row < grid.rows(); row += step) {
    const Point corner = grid.corner(row, 0);
    if (corner.y > visible.max.y) break;
    const float middle = std::max(grid.cell.y, canvas.px(index_size * 0.6F)) / 2;
    if (corner.y + (2 * middle) > grid.corner(grid.rows(), 0).y + 1 && row > 0) break;
    canvas.text({origin.x + corner.x - index_gap(canvas), origin.y + corner.y + middle}, {1, 0.55F},
                fmt::to_string(grid.first_index + (row * grid.row_step)), canvas.colours().muted);
  }
}

/// ".weight[2]" as "weight[2]", or as "w[2]" where that is all that fits.
std::string member_heading(const Canvas& canvas, const model::Field& field, float width) {
  const std::string path = field.path.substr(field.path.starts_with('.') ? 1 : 0);
  const std::size_t bracket = path.rfind('[');
  const std::string index = bracket == std::string::npos ? "" : path.substr(bracket);
  for (std::size_t length = path.size() - index.size(); length > 0; --length) {
    std::string text = path.substr(0, length) + index;
    if (canvas.text_width(text) <= width) return text;
  }
  return {};
}

void add_column_headings(Canvas& canvas, const Grid& grid, const Region& region, Point origin,
                         Box visible) {
  const std::int64_t fields = std::ssize(region.fields);
  const bool members = grid.heading == Heading::member;
  const bool distances = grid.heading == Heading::distance;
  const std::int64_t base = grid.row_step == 0 && region.inner_shape.empty() ? grid.first_index : 0;
  const float widest = canvas.text_width(
      fmt::format("{}{}", distances || base < 0 ? "+" : "", grid.columns / fields));
  const std::int64_t step = members ? 1
                                    : fields * label_step(grid.cell.x * static_cast<float>(fields),
                                                          widest + canvas.px(3));
  if (members && grid.cell.x < canvas.px(8)) return;
  const auto first =
      static_cast<std::int64_t>(std::max(0.0F, (visible.min.x - grid.origin.x) / grid.cell.x));
  const float end = grid.corner(0, grid.columns).x;
  for (std::int64_t column = first - (first % step); column < grid.columns; column += step) {
    const Point corner = grid.corner(0, column);
    if (corner.x > visible.max.x) break;
    const std::string text =
        members ? member_heading(canvas, region.fields[column % fields], grid.cell.x - canvas.px(2))
                : fmt::format("{}{}", distances ? "+" : "", base + (column / fields));
    const float width =
        std::max(canvas.text_width(text), grid.cell.x * static_cast<float>(members ? 1 : fields));
    if (corner.x + width > end + 1) break;
    // On a grid of characters a heading ends where the values do: before their marks.
    const float pivot = canvas.on_grid() ? 1 : 0.5F;
    canvas.text({origin.x + corner.x + (width * pivot) - canvas.medium().character.x,
                 origin.y + corner.y - canvas.px(1)},
                {pivot, 1}, text, canvas.colours().muted);
  }
}

}  // namespace

void add_indices(Canvas& canvas, const Grid& grid, const Region& region, Point origin,
                 Box visible) {
  const FontScope font(canvas, Font::code, index_size);
  if (grid.row_step != 0) add_row_indices(canvas, grid, origin, visible);
  if (grid.heading != Heading::none) add_column_headings(canvas, grid, region, origin, visible);
  canvas.text(
      {origin.x + grid.origin.x - index_gap(canvas), origin.y + grid.origin.y - canvas.px(1)},
      {1, 1}, grid.caption, canvas.colours().text);
}

}  // namespace smemlab::scene

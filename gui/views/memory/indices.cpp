#include "gui/views/memory/indices.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gui/theme/widgets.h"

namespace smemlab::gui {
namespace {

using Heading = Grid::Heading;
using replay::Region;

/// The smallest power of two of things, each `size` long, that reaches `least`.
std::int64_t label_step(float size, float least) {
  return static_cast<std::int64_t>(
      std::bit_ceil(static_cast<std::uint64_t>(std::ceil(least / size))));
}

void draw_row_indices(const Theme& theme, const Grid& grid, ImVec2 origin, Box visible) {
  const std::int64_t step = label_step(grid.cell.y, theme.px(index_size * 0.78F));
  const auto first =
      static_cast<std::int64_t>(std::max(0.0F, (visible.min.y - grid.origin.y) / grid.cell.y));
  for (std::int64_t row = first - (first % step); row < grid.rows(); row += step) {
    const ImVec2 corner = grid.corner(row, 0);
    if (corner.y > visible.max.y) break;
    const float middle = std::max(grid.cell.y, theme.px(index_size * 0.6F)) / 2;
    if (corner.y + (2 * middle) > grid.corner(grid.rows(), 0).y + 1 && row > 0) break;
    draw_text({origin.x + corner.x - theme.px(3), origin.y + corner.y + middle}, {1, 0.55F},
              fmt::to_string(grid.first_index + (row * grid.row_step)), theme.colours().muted);
  }
}

/// ".weight[2]" as "weight[2]", or as "w[2]" where that is all that fits.
std::string member_heading(const trace::Field& field, float width) {
  const std::string path = field.path.substr(field.path.starts_with('.') ? 1 : 0);
  const std::size_t bracket = path.rfind('[');
  const std::string index = bracket == std::string::npos ? "" : path.substr(bracket);
  for (std::size_t length = path.size() - index.size(); length > 0; --length) {
    std::string text = path.substr(0, length) + index;
    if (text_width(text) <= width) return text;
  }
  return {};
}

void draw_column_headings(const Theme& theme, const Grid& grid, const Region& region, ImVec2 origin,
                          Box visible) {
  const std::int64_t fields = std::ssize(region.fields);
  const bool members = grid.heading == Heading::member;
  const bool distances = grid.heading == Heading::distance;
  const std::int64_t base = grid.row_step == 0 && region.inner_shape.empty() ? grid.first_index : 0;
  const float widest =
      text_width(fmt::format("{}{}", distances || base < 0 ? "+" : "", grid.columns / fields));
  const std::int64_t step =
      members ? 1
              : fields * label_step(grid.cell.x * static_cast<float>(fields), widest + theme.px(3));
  if (members && grid.cell.x < theme.px(8)) return;
  const auto first =
      static_cast<std::int64_t>(std::max(0.0F, (visible.min.x - grid.origin.x) / grid.cell.x));
  const float end = grid.corner(0, grid.columns).x;
  for (std::int64_t column = first - (first % step); column < grid.columns; column += step) {
    const ImVec2 corner = grid.corner(0, column);
    if (corner.x > visible.max.x) break;
    const std::string text =
        members ? member_heading(region.fields[column % fields], grid.cell.x - theme.px(2))
                : fmt::format("{}{}", distances ? "+" : "", base + (column / fields));
    const float width =
        std::max(text_width(text), grid.cell.x * static_cast<float>(members ? 1 : fields));
    if (corner.x + width > end + 1) break;
    draw_text({origin.x + corner.x + (width / 2), origin.y + corner.y - theme.px(1)}, {0.5F, 1},
              text, theme.colours().muted);
  }
}

}  // namespace

void draw_indices(const Theme& theme, const Grid& grid, const Region& region, ImVec2 origin,
                  Box visible) {
  const FontScope font(theme.fonts().code, index_size);
  if (grid.row_step != 0) draw_row_indices(theme, grid, origin, visible);
  if (grid.heading != Heading::none) draw_column_headings(theme, grid, region, origin, visible);
  draw_text({origin.x + grid.origin.x - theme.px(3), origin.y + grid.origin.y - theme.px(1)},
            {1, 1}, grid.caption, theme.colours().text);
}

}  // namespace smemlab::gui

#include "gui/views/memory/tiles.h"

#include <algorithm>
#include <cmath>

namespace smemlab::gui {
namespace {

constexpr float least_marked_size = 7;
constexpr float hatch_spacing = 7;

/// Outlines each patch of tiles to which `colour_of` gives one colour, rather than each tile.
template <typename ColourOf>
void add_outlines(Fills& fills, const TileGrid& tiles, std::span<const Look> looks, float reach,
                  ColourOf colour_of) {
  const std::int64_t rows = tiles.rows.size();
  const std::int64_t columns = tiles.columns.size();
  const auto colour_at = [&](std::int64_t row, std::int64_t column) -> ImU32 {
    const bool within = row >= 0 && row < rows && column >= 0 && column < columns;
    return within ? colour_of(looks[(row * columns) + column]) : 0;
  };
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const ImU32 colour = colour_at(row, column);
      if (colour == 0) continue;
      const auto add = [&](ImU32 neighbour, ImVec2 from, ImVec2 to) {
        if (neighbour == colour) return;
        fills.add({{from.x - reach, from.y - reach}, {to.x + reach - 1, to.y + reach - 1}}, colour);
      };
      const auto [min, max] = tiles.box(row, column);
      add(colour_at(row - 1, column), min, {max.x, min.y});
      add(colour_at(row + 1, column), {min.x, max.y}, max);
      add(colour_at(row, column - 1), min, {min.x, max.y});
      add(colour_at(row, column + 1), {max.x, min.y}, max);
    }
  }
}

/// For a tile that is too small for a shape.
ImU32 fill_in_place_of_marks(const Palette& colours, const Look& look) {
  if (look.fault == colours.error) return colours.error;
  return look.outside ? colours.control : look.fill;
}

ImU32 ink_for(const Palette& colours, const Look& look) {
  if (!look.unwritten && !look.outside && !look.padding) return ink_on(look.fill);
  const bool bare = look.fill == 0 || look.fill == colours.panel;
  return bare ? mix(colours.muted, colours.text, 0.4F) : colours.text;
}

/// The text at the grid's size or, where it needs a character more, a little smaller.
std::pair<std::string, float> fitted_text(const Theme& theme, const Grid& grid,
                                          const Painter& painter, std::int64_t cell,
                                          const Look& look) {
  const float room = grid.cell.x - (0.25F * grid.font);
  const auto width = static_cast<std::size_t>(room / character_width(grid.font));
  std::string text = painter.text(grid.region, cell, width);
  if (!text.empty() || look.outside || look.padding) return {text, grid.font};
  float smaller = grid.font;
  while (smaller > 1 && static_cast<float>(width + 1) * character_width(smaller) > room) --smaller;
  text = smaller < theme.px(least_value_size - 1) ? "" : painter.text(grid.region, cell, width + 1);
  return text.empty() ? std::pair(std::string("\u2026"), grid.font) : std::pair(text, smaller);
}

}  // namespace

Tiles::Tiles(const Theme& theme, const MemoryPlan& plan, std::span<const replay::Region> regions,
             const Painter& painter, Box visible) {
  const Palette& colours = theme.colours();
  for (const Grid& grid : plan.grids) {
    const TileGrid tiles(grid, visible, theme.px(3));
    const std::vector<Look> looks = tiles.looks(painter, colours.panel);
    if (looks.empty()) continue;
    const bool marked = std::min(grid.cell.x, grid.cell.y) >= theme.px(least_marked_size);
    std::vector<ImU32> fills(looks.size());
    bool any_unwritten = false;
    bool any_outlined = false;
    for (std::size_t tile = 0; tile < looks.size(); ++tile) {
      const Look& look = looks[tile];
      fills[tile] = marked ? look.fill : fill_in_place_of_marks(colours, look);
      any_unwritten |= look.unwritten;
      any_outlined |= look.highlighted || look.fault != 0;
    }
    if (any_unwritten) hatched_.push_back(tiles.box());
    mosaics_.emplace_back(tiles, std::move(fills));
    if (marked) {
      add_marked(theme, tiles, looks, painter);
      add_gaps(theme, tiles, std::ssize(regions[grid.region].fields));
    }
    if (!any_outlined) continue;
    add_outlines(lines_, tiles, looks, std::round(theme.px(2)),
                 [&](const Look& look) { return look.highlighted ? colours.highlight : 0; });
    add_outlines(lines_, tiles, looks, std::round(theme.px(1.4F)),
                 [](const Look& look) { return look.fault; });
  }
}

/// Tiles of one cell each.
void Tiles::add_marked(const Theme& theme, const TileGrid& tiles, std::span<const Look> looks,
                       const Painter& painter) {
  const Palette& colours = theme.colours();
  const Grid& grid = tiles.grid;
  auto look = looks.begin();
  for (std::int64_t row = 0; row < tiles.rows.size(); ++row) {
    for (std::int64_t column = 0; column < tiles.columns.size(); ++column, ++look) {
      const Box box = tiles.box(row, column);
      const ImU32 ink = ink_for(colours, *look);
      if (look->barred && look->fault == 0) {
        const float inset = std::round(box.height() / 5);
        bars_.add(
            {{box.min.x, box.min.y + inset}, {box.min.x + theme.px(2), box.max.y - 1 - inset}},
            with_alpha(ink, 0.3F));
      }
      const std::int64_t within =
          (tiles.rows.cells[row] * grid.columns) + tiles.columns.cells[column];
      if (within < grid.cells && grid.font > 0) {
        auto [text, font] = fitted_text(theme, grid, painter, grid.first_cell + within, *look);
        marked_.push_back({box, *look, ink, std::move(text), font});
      } else if (look->outside || look->fault != 0) {
        marked_.push_back({box, *look});
      }
    }
  }
}

void Tiles::add_gaps(const Theme& theme, const TileGrid& tiles, std::int64_t fields) {
  const ImU32 colour = theme.colours().panel;
  const float thin = std::floor(theme.px(1));
  const auto [min, max] = tiles.box();
  for (std::int64_t row = 1; row < tiles.rows.size(); ++row) {
    const float y = tiles.rows.pixels[row];
    lines_.add({{min.x, y - thin}, {max.x, y}}, colour);
  }
  for (std::int64_t column = 1; column < tiles.columns.size(); ++column) {
    const float x = tiles.columns.pixels[column];
    const bool between_structs = fields > 1 && tiles.columns.cells[column] % fields == 0;
    lines_.add({{x - thin, min.y}, {x + (between_structs ? 2 * thin : 0), max.y}}, colour);
  }
}

void Tiles::paint_marks(const Theme& theme, const Marked& tile, Box box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Palette& colours = theme.colours();
  const Look& look = tile.look;
  const float height = box.height();
  if (look.outside && look.fault == 0) {
    draw_dashed_rect(list, {box.min.x + 1, box.min.y + 1}, {box.max.x - 2, box.max.y - 2},
                     colours.muted, theme.px(3));
  } else if (look.outside && tile.text.empty()) {
    draw_icon(list, Icon::cross, box.centre(), std::min(height * 0.8F, theme.px(16)), look.fault);
  }
  if (look.fault != 0 && look.unwritten) {
    draw_hatch(list, box.min, box.max, with_alpha(look.fault, 0.5F), theme.px(hatch_spacing));
  }
  if (look.fault != 0) {
    draw_corner(list, box.min, {box.max.x - 1, box.max.y}, look.fault,
                std::min(height * 0.42F, theme.px(10)));
  }
  if (tile.text.empty()) return;
  ImFont* font = look.fault != 0 ? theme.fonts().code_bold : theme.fonts().code;
  const float width = font->CalcTextSizeA(tile.font, FLT_MAX, 0, tile.text.c_str()).x;
  const ImVec2 centre = box.centre();
  list.AddText(font, tile.font,
               {std::round(centre.x - (width / 2) - 0.5F),
                std::round(centre.y - (tile.font * 0.55F) - 0.5F)},
               tile.ink, tile.text.c_str());
}

void Tiles::paint(const Theme& theme, ImVec2 origin) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Palette& colours = theme.colours();
  for (const Box& box : hatched_) {
    const auto [min, max] = box.moved(origin);
    list.AddRectFilled(min, max, colours.unwritten);
    draw_hatch(list, min, max, colours.hatch, theme.px(hatch_spacing));
  }
  for (const Mosaic& mosaic : mosaics_) mosaic.paint(origin);
  lines_.paint(origin);
  bars_.paint(origin);
  for (const Marked& tile : marked_) paint_marks(theme, tile, tile.box.moved(origin));
}

}  // namespace smemlab::gui

#include "scene/views/memory/tiles.h"

#include <algorithm>
#include <cmath>

namespace smemlab::scene {
namespace {

constexpr float least_marked_size = 7;
constexpr float hatch_spacing = 7;

/// Outlines each patch of tiles to which `colour_of` gives one colour, rather than each tile.
template <typename ColourOf>
void add_outlines(Fills& fills, const TileGrid& tiles, std::span<const Look> looks, float reach,
                  ColourOf colour_of) {
  const std::int64_t rows = tiles.rows.size();
  const std::int64_t columns = tiles.columns.size();
  const auto colour_at = [&](std::int64_t row, std::int64_t column) -> Colour {
    const bool within = row >= 0 && row < rows && column >= 0 && column < columns;
    return within ? colour_of(looks[(row * columns) + column]) : 0;
  };
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const Colour colour = colour_at(row, column);
      if (colour == 0) continue;
      const auto add = [&](Colour neighbour, Point from, Point to) {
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
Colour fill_in_place_of_marks(const Palette& colours, const Look& look) {
  if (look.fault == colours.error) return colours.error;
  return look.outside ? colours.control : look.fill;
}

Colour ink_for(const Palette& colours, const Look& look) {
  if (!look.unwritten && !look.outside && !look.padding) return ink_on(look.fill);
  const bool bare = look.fill == 0 || look.fill == colours.panel;
  return bare ? mix(colours.muted, colours.text, 0.4F) : colours.text;
}

/// The text at the grid's size or, where it needs more characters, as much smaller as is legible.
std::pair<std::string, float> fitted_text(Canvas& canvas, const Grid& grid,
                                          const LookChooser& chooser, std::int64_t cell,
                                          const Look& look) {
  const float room = grid.cell.x - (0.25F * grid.font);
  const auto width = canvas.on_grid() ? grid.characters
                                      : static_cast<std::size_t>(room / character_width(grid.font));
  std::string text = chooser.text(grid.region, cell, width);
  if (!text.empty() || look.outside || look.padding) return {text, grid.font};
  float smaller = grid.font;
  for (std::size_t more = width + 1; !canvas.on_grid(); ++more) {
    while (smaller > 1 && static_cast<float>(more) * character_width(smaller) > room) --smaller;
    if (smaller <= 1 || smaller < canvas.px(least_value_size - 1)) break;
    text = chooser.text(grid.region, cell, more);
    if (!text.empty()) return {text, smaller};
  }
  return {"\u2026", grid.font};
}

/// Lines between the tiles, and thicker ones between structs.
void add_gaps(Fills& lines, const Canvas& canvas, const TileGrid& tiles, std::int64_t fields) {
  const Colour colour = canvas.colours().panel;
  const float thin = std::floor(canvas.px(1));
  const auto [min, max] = tiles.box();
  for (std::int64_t row = 1; row < tiles.rows.size(); ++row) {
    const float y = tiles.rows.pixels[row];
    lines.add({{min.x, y - thin}, {max.x, y}}, colour);
  }
  for (std::int64_t column = 1; column < tiles.columns.size(); ++column) {
    const float x = tiles.columns.pixels[column];
    const bool between_structs = fields > 1 && tiles.columns.cells[column] % fields == 0;
    lines.add({{x - thin, min.y}, {x + (between_structs ? 2 * thin : 0), max.y}}, colour);
  }
}

void add_fault_marks(Canvas& canvas, const Look& look, Box box, bool has_text) {
  if (look.outside && look.fault == 0) {
    canvas.dashed_rect({box.min.x + 1, box.min.y + 1}, {box.max.x - 2, box.max.y - 2},
                       canvas.colours().muted, canvas.px(3));
  } else if (look.outside && !has_text) {
    canvas.icon(Icon::cross, box.centre(), std::min(box.height() * 0.8F, canvas.px(16)),
                look.fault);
  }
  if (look.fault == 0) return;
  if (look.unwritten)
    canvas.hatch(box.min, box.max, with_alpha(look.fault, 0.5F), canvas.px(hatch_spacing));
  canvas.corner(box.min, {box.max.x - 1, box.max.y}, look.fault,
                std::min(box.height() * 0.42F, canvas.px(10)));
}

void add_value(Canvas& canvas, const Grid& grid, const LookChooser& chooser, std::int64_t cell,
               const Look& look, Box box) {
  auto [text, size] = fitted_text(canvas, grid, chooser, cell, look);
  add_fault_marks(canvas, look, box, !text.empty());
  if (text.empty() && look.outside && canvas.on_grid()) text = "-";
  if (text.empty()) return;
  const FontScope font(canvas, look.fault != 0 ? Font::code_bold : Font::code,
                       size / canvas.scale());
  const Colour ink = ink_for(canvas.colours(), look);
  Text& value =
      canvas.on_grid()
          ? canvas.text({box.max.x - canvas.medium().character.x, box.min.y}, {1, 0}, text, ink)
          : canvas.text({box.centre().x - 0.5F, box.centre().y - 0.5F}, {0.5F, 0.55F}, text, ink);
  if (look.unwritten || look.fault == canvas.colours().error)
    value.mark = look.unwritten ? '?' : '!';
  if (!canvas.medium().interactive) value.note = chooser.name_and_value(grid.region, cell);
}

/// For tiles of one cell each.
void add_marks(Canvas& canvas, const TileGrid& tiles, std::span<const Look> looks,
               const LookChooser& chooser) {
  const Grid& grid = tiles.grid;
  Fills bars;
  auto look = looks.begin();
  for (std::int64_t row = 0; row < tiles.rows.size(); ++row) {
    for (std::int64_t column = 0; column < tiles.columns.size(); ++column, ++look) {
      const Box box = tiles.box(row, column);
      if (look->barred && look->fault == 0) {
        const float inset = std::round(box.height() / 5);
        bars.add(
            {{box.min.x, box.min.y + inset}, {box.min.x + canvas.px(2), box.max.y - 1 - inset}},
            with_alpha(ink_for(canvas.colours(), *look), 0.3F));
      }
      const std::int64_t within =
          (tiles.rows.cells[row] * grid.columns) + tiles.columns.cells[column];
      if (within < grid.cells && grid.font > 0) {
        add_value(canvas, grid, chooser, grid.first_cell + within, *look, box);
      } else if (look->outside || look->fault != 0) {
        add_fault_marks(canvas, *look, box, false);
      }
    }
  }
  canvas.add(std::move(bars));
}

}  // namespace

void add_tiles(Canvas& canvas, const MemoryPlan& plan, std::span<const replay::Region> regions,
               const LookChooser& chooser, Box visible) {
  const Palette& colours = canvas.colours();
  for (const Grid& grid : plan.grids) {
    const TileGrid tiles(grid, visible, canvas.px(3));
    const std::vector<Look> looks = tiles.looks(chooser, colours.panel);
    if (looks.empty()) continue;
    const bool marked = std::min(grid.cell.x, grid.cell.y) >= canvas.px(least_marked_size);
    std::vector<Colour> fills(looks.size());
    bool any_unwritten = false;
    bool any_outlined = false;
    for (std::size_t tile = 0; tile < looks.size(); ++tile) {
      const Look& look = looks[tile];
      fills[tile] = marked ? look.fill : fill_in_place_of_marks(colours, look);
      any_unwritten |= look.unwritten;
      any_outlined |= look.highlighted || look.fault != 0;
    }
    if (const auto [min, max] = tiles.box(); any_unwritten) {
      canvas.fill(min, max, colours.unwritten);
      canvas.hatch(min, max, colours.hatch, canvas.px(hatch_spacing));
    }
    canvas.add(Mosaic{tiles.columns.pixels, tiles.rows.pixels, std::move(fills)});
    Fills lines;
    if (marked) add_gaps(lines, canvas, tiles, std::ssize(regions[grid.region].fields));
    if (any_outlined) {
      add_outlines(lines, tiles, looks, std::round(canvas.px(2)),
                   [&](const Look& look) { return look.highlighted ? colours.highlight : 0; });
      add_outlines(lines, tiles, looks, std::round(canvas.px(1.4F)),
                   [](const Look& look) { return look.fault; });
    }
    canvas.add(std::move(lines));
    if (marked) add_marks(canvas, tiles, looks, chooser);
  }
}

}  // namespace smemlab::scene

#include "scene/views/output/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/views/output/value_tip.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using replay::Buffer;
using replay::Output;

constexpr std::size_t most_characters = 8;

std::size_t characters_needed(const Output& output) {
  constexpr std::size_t most_samples = 512;
  std::size_t needed = 3;
  for (const auto& buffer : output.buffers) {
    for (std::size_t i = 0; buffer && i < buffer->size();
         i += (buffer->size() / most_samples) | 1) {
      needed = std::max(needed, compact_number(buffer->number(i), most_characters).size());
    }
  }
  return needed;
}

/// A picture's own width if it fits; else whole elements, a power of two of them.
std::size_t table_columns(const Buffer& model, std::size_t most) {
  if (model.image_width() > 0 && model.image_width() <= most) return model.image_width();
  if (model.fields() > most) return most;
  return model.fields() * std::bit_floor(most / model.fields());
}

/// How a table is laid out in a width and the current font.
struct NumberTable {
  NumberTable(Canvas& canvas, const Output& output, std::size_t characters, float width)
      : gutter(canvas.text_width(fmt::format("{} ", output.size() / output.model().fields()))),
        room(std::max(width - canvas.px(scroll_bar_size) - gutter, 1.0F)) {
    const float least = (canvas.text_width("0") * static_cast<float>(characters)) + canvas.px(4);
    columns = table_columns(output.model(), static_cast<std::size_t>(std::max(room / least, 1.0F)));
    cell = {std::floor(std::clamp(room / static_cast<float>(columns), least, 2 * least)),
            canvas.font_size() + canvas.px(2)};
    const std::size_t rows = (output.size() + columns - 1) / columns;
    height = cell.y * static_cast<float>(rows);
  }

  float gutter;
  float room;
  std::size_t columns = 1;
  Point cell;
  float height = 0;
};

/// The largest with which the whole table is in sight, and a picture keeps its width.
float number_size(Canvas& canvas, const Output& output, std::size_t characters, Box box) {
  for (const float size : {26.0F, 22.0F, heading_size}) {
    const FontScope font(canvas, Font::code, size);
    const NumberTable table(canvas, output, characters + 1, box.width());
    const std::size_t width = output.model().image_width();
    if (table.height <= box.height() && (width == 0 || width == table.columns)) return size;
  }
  return code_size;
}

}  // namespace

void OutputNumbers::add(Canvas& canvas, const model::Program& program, const Output& output,
                        std::size_t side, Box box) {
  const Palette& colours = canvas.colours();
  const Buffer& buffer = *output.buffers[side];
  const bool opening = characters_ == 0;
  if (opening) characters_ = characters_needed(output);
  const float size = number_size(canvas, output, characters_, box);
  const FontScope font(canvas, Font::code, size);
  const NumberTable table(canvas, output, characters_ + (size > code_size ? 1 : 0), box.width());
  if (opening && !output.differences.empty()) {
    const std::size_t row = output.differences.front() / table.columns;
    scroll_.y = table.cell.y * static_cast<double>(row - std::min<std::size_t>(row, 1));
  }
  const std::size_t rows = (output.size() + table.columns - 1) / table.columns;
  add_rows(canvas, box, scroll_, rows, table.cell.y, [&](std::size_t row, Box line) {
    const std::size_t first = row * table.columns;
    if (first >= buffer.size()) return;
    line.take_left(table.gutter);
    canvas.text({line.min.x, line.centre().y}, {1, 0.5F},
                fmt::format("{} ", first / buffer.fields()), colours.muted);
    canvas.target({.box = line, .tip = [&output, side, first, table, left = line.min.x](Point at) {
                     const auto column = static_cast<std::size_t>((at.x - left) / table.cell.x);
                     return column < table.columns ? value_tip(output, side, first + column) : "";
                   }});
    for (std::size_t index = first; index < std::min(first + table.columns, buffer.size());
         ++index) {
      const Point min{line.min.x + (table.cell.x * static_cast<float>(index - first)), line.min.y};
      const Box cell{min, {min.x + table.cell.x - 1, line.max.y - 1}};
      const bool differs = output.differs(index, index + 1);
      canvas.fill(cell.min, cell.max,
                  differs ? mix(colours.panel, colours.error, 0.28F) : colours.cell);
      if (differs) canvas.corner(cell.min, cell.max, colours.error, canvas.px(6));
      const std::string text =
          compact_value(program, buffer.type(index), buffer.bytes(index), characters_);
      canvas.text({cell.max.x - canvas.px(3), cell.centre().y}, {1, 0.52F},
                  text.empty() ? "\u2026" : text, colours.text);
    }
  });
}

}  // namespace smemlab::scene

#include "gui/views/output/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/box.h"
#include "gui/views/output/show_value.h"
#include "gui/views/panes.h"
#include "gui/views/wording.h"

namespace smemlab::gui {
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

/// How a table is laid out in the current window and font.
struct NumberTable {
  NumberTable(const Theme& theme, const Output& output, std::size_t characters)
      : gutter(text_width(fmt::format("{} ", output.size() / output.model().fields()))),
        room(std::max(ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize - gutter, 1.0F)) {
    const float least = (text_width("0") * static_cast<float>(characters)) + theme.px(4);
    columns = table_columns(output.model(), static_cast<std::size_t>(std::max(room / least, 1.0F)));
    cell = {std::floor(std::clamp(room / static_cast<float>(columns), least, 2 * least)),
            ImGui::GetFontSize() + theme.px(2)};
    const std::size_t rows = (output.size() + columns - 1) / columns;
    height = cell.y * static_cast<float>(rows);
  }

  float gutter;
  float room;
  std::size_t columns = 1;
  ImVec2 cell;
  float height = 0;
};

/// The largest with which the whole table is in sight, and a picture keeps its width.
float number_size(const Theme& theme, const Output& output, std::size_t characters) {
  for (const float size : {26.0F, 22.0F, heading_size}) {
    const FontScope font(theme.fonts().code, size);
    const NumberTable table(theme, output, characters + 1);
    const std::size_t width = output.model().image_width();
    if (table.height <= ImGui::GetWindowHeight() && (width == 0 || width == table.columns))
      return size;
  }
  return code_size;
}

}  // namespace

void OutputNumbers::draw(const Theme& theme, const trace::Program& program, const Output& output,
                         std::size_t side) {
  const Palette& colours = theme.colours();
  const Buffer& buffer = *output.buffers[side];
  const bool opening = characters_ == 0;
  if (opening) characters_ = characters_needed(output);
  const float size = number_size(theme, output, characters_);
  const FontScope font(theme.fonts().code, size);
  const auto [gutter, room, columns, cell, height] =
      NumberTable(theme, output, characters_ + (size > code_size ? 1 : 0));
  if (opening && !output.differences.empty()) {
    const std::size_t row = output.differences.front() / columns;
    scroll_ = cell.y * static_cast<float>(row - std::min<std::size_t>(row, 1));
  }
  if (changed(scroll_seen_[side], ImGui::GetScrollY())) scroll_ = scroll_seen_[side];
  if (scroll_ != ImGui::GetScrollY()) ImGui::SetScrollY(scroll_);

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("table", {room + gutter, std::max(height, 1.0F)});
  const auto first = static_cast<std::size_t>(ImGui::GetScrollY() / cell.y);
  const std::size_t end = first + static_cast<std::size_t>(ImGui::GetWindowHeight() / cell.y) + 2;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::size_t index = first * columns; index < std::min(end * columns, buffer.size());
       ++index) {
    const std::size_t row = index / columns;
    const ImVec2 min{origin.x + gutter + (cell.x * static_cast<float>(index % columns)),
                     origin.y + (cell.y * static_cast<float>(row))};
    const Box box{min, {min.x + cell.x - 1, min.y + cell.y - 1}};
    if (index % columns == 0) {
      draw_text({min.x, box.centre().y}, {1, 0.5F}, fmt::format("{} ", index / buffer.fields()),
                colours.muted);
    }
    const bool differs = output.differs(index, index + 1);
    list.AddRectFilled(box.min, box.max,
                       differs ? mix(colours.panel, colours.error, 0.28F) : colours.cell);
    if (differs) draw_corner(list, box.min, box.max, colours.error, theme.px(6));
    const std::string text =
        compact_value(program, buffer.type(index), buffer.bytes(index), characters_);
    draw_text({box.max.x - theme.px(3), box.centre().y}, {1, 0.52F}, text.empty() ? "\u2026" : text,
              colours.text);
    if (ImGui::IsItemHovered() && box.contains(ImGui::GetMousePos()))
      show_value(output, side, index);
  }
}

}  // namespace smemlab::gui

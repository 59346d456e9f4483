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

}  // namespace

void OutputNumbers::draw(const Theme& theme, const trace::Program& program, const Output& output,
                         std::size_t side) {
  const Palette& colours = theme.colours();
  const Buffer& buffer = *output.buffers[side];
  const FontScope font(theme.fonts().code, code_size);
  const bool opening = characters_ == 0;
  if (opening) characters_ = characters_needed(output);
  const float gutter = text_width(fmt::format("{} ", output.size() / buffer.fields()));
  const float least = (text_width("0") * static_cast<float>(characters_)) + theme.px(4);
  const float room = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize - gutter;
  const std::size_t columns =
      table_columns(output.model(), static_cast<std::size_t>(std::max(room / least, 1.0F)));
  const ImVec2 cell{std::floor(std::clamp(room / static_cast<float>(columns), least, 2 * least)),
                    ImGui::GetFontSize() + theme.px(2)};
  if (opening && !output.differences.empty()) {
    const std::size_t row = output.differences.front() / columns;
    scroll_ = cell.y * static_cast<float>(row - std::min<std::size_t>(row, 1));
  }
  if (changed(scroll_seen_[side], ImGui::GetScrollY())) scroll_ = scroll_seen_[side];
  if (scroll_ != ImGui::GetScrollY()) ImGui::SetScrollY(scroll_);

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const std::size_t rows = (output.size() + columns - 1) / columns;
  ImGui::InvisibleButton(
      "table", {std::max(room, 1.0F) + gutter, std::max(cell.y * static_cast<float>(rows), 1.0F)});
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

#include "gui/views/output/image.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gui/theme/widgets.h"
#include "gui/views/output/show_value.h"
#include "gui/views/panes.h"

namespace smemlab::gui {

using replay::Buffer;
using replay::Output;

std::pair<double, double> OutputImage::range(const Output& output) {
  if (range_) return *range_;
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const auto& buffer : output.buffers) {
    for (std::size_t index = 0; buffer && index < buffer->size(); ++index) {
      const double value = buffer->number(index);
      if (!std::isfinite(value)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  return *(range_ = low > high ? std::pair(0.0, 0.0) : std::pair(low, high));
}

void OutputImage::prepare(const Theme& theme, const Output& output, std::size_t side,
                          std::size_t width, float pixel) {
  const Buffer& buffer = *output.buffers[side];
  const auto [low, high] = range(output);
  const auto group = static_cast<std::size_t>(std::ceil(theme.px(3) / pixel));
  const std::size_t rows = (buffer.size() + width - 1) / width;
  const auto at = [&](std::size_t x, std::size_t y) {
    return ImVec2(std::round(pixel * static_cast<float>(x)),
                  std::round(pixel * static_cast<float>(y)));
  };
  pixels_[side].clear();
  for (std::size_t y = 0; y < rows; y += group) {
    for (std::size_t x = 0; x < width && (y * width) + x < buffer.size(); x += group) {
      const std::size_t right = std::min(x + group, width);
      const std::size_t bottom = std::min(y + group, rows);
      const double part = (buffer.number((y * width) + x) - low) / (high - low);
      Pixel& made = pixels_[side].emplace_back(Box{at(x, y), at(right, bottom)},
                                               theme.ramp(static_cast<float>(part)));
      for (std::size_t row = y; row < bottom && !made.differs; ++row) {
        made.differs = output.differs((row * width) + x, (row * width) + right);
      }
    }
  }
}

void OutputImage::draw(const Theme& theme, const Output& output, std::size_t side,
                       std::size_t width) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (output.size() == 0 || room.x < 1 || room.y < 1) return;
  const std::size_t rows = (output.size() + width - 1) / width;
  const float pixel = std::min(
      {room.x / static_cast<float>(width), room.y / static_cast<float>(rows), theme.px(48)});
  if (changed(keys_[side], {pixel, width, theme.kind()}))
    prepare(theme, output, side, width, pixel);
  const ImVec2 size{pixel * static_cast<float>(width), pixel * static_cast<float>(rows)};
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room.x - size.x) / 2));
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("image", {std::max(size.x, 1.0F), std::max(std::floor(size.y), 1.0F)});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Pixel& each : pixels_[side]) {
    const Box box = each.box.moved(origin);
    list.AddRectFilled(box.min, box.max, each.fill);
    if (each.differs)
      draw_corner(list, box.min, box.max, theme.colours().error,
                  std::max(pixel * 0.5F, theme.px(3)));
  }
  if (!ImGui::IsItemHovered()) return;
  const auto x = static_cast<std::size_t>((ImGui::GetMousePos().x - origin.x) / pixel);
  const auto y = static_cast<std::size_t>((ImGui::GetMousePos().y - origin.y) / pixel);
  show_value(output, side, (y * width) + std::min(x, width - 1));
}

}  // namespace smemlab::gui

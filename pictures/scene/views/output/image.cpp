#include "scene/views/output/image.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/views/output/value_tip.h"

namespace smemlab::scene {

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

void OutputImage::add_pixels(Canvas& canvas, const Output& output, std::size_t side,
                             std::size_t width, float pixel) {
  const Buffer& buffer = *output.buffers[side];
  const auto [low, high] = range(output);
  const auto group = static_cast<std::size_t>(std::ceil(canvas.px(3) / pixel));
  const std::size_t rows = (buffer.size() + width - 1) / width;
  const auto at = [&](std::size_t x, std::size_t y) {
    return Point(std::round(pixel * static_cast<float>(x)),
                 std::round(pixel * static_cast<float>(y)));
  };
  Fills fills;
  std::vector<Box> differing;
  for (std::size_t y = 0; y < rows; y += group) {
    for (std::size_t x = 0; x < width && (y * width) + x < buffer.size(); x += group) {
      const std::size_t right = std::min(x + group, width);
      const std::size_t bottom = std::min(y + group, rows);
      const double part = (buffer.number((y * width) + x) - low) / (high - low);
      const Box box{at(x, y), at(right, bottom)};
      fills.add(box, canvas.ramp(static_cast<float>(part)));
      bool differs = false;
      for (std::size_t row = y; row < bottom && !differs; ++row) {
        differs = output.differs((row * width) + x, (row * width) + right);
      }
      if (differs) differing.push_back(box);
    }
  }
  canvas.add(std::move(fills));
  for (const auto& [min, max] : differing) {
    canvas.corner(min, max, canvas.colours().error, std::max(pixel * 0.5F, canvas.px(3)));
  }
}

void OutputImage::add(Canvas& canvas, const Output& output, std::size_t side, std::size_t width,
                      Box box) {
  if (output.size() == 0 || box.width() < 1 || box.height() < 1) return;
  const std::size_t rows = (output.size() + width - 1) / width;
  const float pixel = std::min({box.width() / static_cast<float>(width),
                                box.height() / static_cast<float>(rows), canvas.px(48)});
  if (changed(keys_[side], {pixel, width, canvas.kind()})) {
    pixels_[side] = canvas.collect([&] { add_pixels(canvas, output, side, width, pixel); });
  }
  const Point size{pixel * static_cast<float>(width), pixel * static_cast<float>(rows)};
  const Point origin{box.min.x + std::floor((box.width() - size.x) / 2), box.min.y};
  canvas.place(pixels_[side], origin);
  const auto tip = [&output, side, width, origin, pixel](Point at) {
    const auto x = static_cast<std::size_t>((at.x - origin.x) / pixel);
    const auto y = static_cast<std::size_t>((at.y - origin.y) / pixel);
    return value_tip(output, side, (y * width) + std::min(x, width - 1));
  };
  canvas.target({.box = Box{{}, size}.moved(origin), .tip = tip});
}

}  // namespace smemlab::scene

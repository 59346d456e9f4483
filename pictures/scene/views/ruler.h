#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "replay/ruler.h"
#include "scene/canvas.h"

namespace smemlab::scene {

/// The bytes on show, and where they lie on the screen.
struct ByteAxis {
  std::int64_t low = 0;
  std::int64_t high = 1;
  float left = 0;
  float right = 1;

  [[nodiscard]] float x(std::int64_t byte) const {
    const auto part =
        static_cast<float>(std::clamp(byte, low, high) - low) / static_cast<float>(high - low);
    return std::round(std::lerp(left, right, part));
  }
  [[nodiscard]] std::int64_t byte(float at) const {
    return low +
           static_cast<std::int64_t>((at - left) / (right - left) * static_cast<float>(high - low));
  }

  /// Takes in what lies outside the allocation, unless it is so far that all else would vanish.
  void include(replay::ByteRange range, std::int64_t shared_bytes) {
    const std::int64_t slack = std::max<std::int64_t>(5 * shared_bytes, 4096 - shared_bytes);
    if (range.offset >= -slack) low = std::min(low, range.offset);
    if (range.end() <= shared_bytes + slack) high = std::max(high, range.end());
  }
};

/// What is wrong with a row, in a few words each.
std::vector<std::string> mistakes(const replay::RulerRow& row);

/// The numbers of some bytes, and that of the allocation's end.
void add_scale(Canvas& canvas, const replay::Side& side, const ByteAxis& axis, Box line);

// Each of these fills a lane, and draws the scale's lines and the allocation's end across it.

/// The allocation, filled where it has been written so far.
void add_contents(Canvas& canvas, const replay::Side& side, const ByteAxis& axis, Box lane);

/// A row's bytes.
void add_bar(Canvas& canvas, const replay::Side& side, const replay::RulerRow& row,
             const ByteAxis& axis, Box lane);

}  // namespace smemlab::scene

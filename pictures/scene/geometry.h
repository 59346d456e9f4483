#pragma once

#include <algorithm>

namespace smemlab::scene {

/// In pixels; y grows downwards.
struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
};

/// Of any type of point, so that the window can have its own.
template <typename P>
struct BoxOf {
  P min;
  P max;

  [[nodiscard]] float width() const { return max.x - min.x; }
  [[nodiscard]] float height() const { return max.y - min.y; }
  [[nodiscard]] P size() const { return {width(), height()}; }
  [[nodiscard]] P centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }

  [[nodiscard]] BoxOf inset(float margin) const {
    return {{min.x + margin, min.y + margin}, {max.x - margin, max.y - margin}};
  }

  [[nodiscard]] BoxOf moved(P by) const {
    return {{min.x + by.x, min.y + by.y}, {max.x + by.x, max.y + by.y}};
  }

  /// Has no area if they don't meet.
  [[nodiscard]] BoxOf within(const BoxOf& other) const {
    const P corner{std::max(min.x, other.min.x), std::max(min.y, other.min.y)};
    return {corner,
            {std::max(std::min(max.x, other.max.x), corner.x),
             std::max(std::min(max.y, other.max.y), corner.y)}};
  }

  [[nodiscard]] bool contains(P point) const {
    return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
  }

  // These take a strip off one edge, as wide as asked or as there is room for, and return it.
  BoxOf take_top(float size) {
    const float top = min.y;
    min.y = std::min(top + size, max.y);
    return {{min.x, top}, {max.x, min.y}};
  }

  BoxOf take_bottom(float size) {
    const float bottom = max.y;
    max.y = std::max(bottom - size, min.y);
    return {{min.x, max.y}, {max.x, bottom}};
  }

  BoxOf take_left(float size) {
    const float left = min.x;
    min.x = std::min(left + size, max.x);
    return {{left, min.y}, {min.x, max.y}};
  }

  BoxOf take_right(float size) {
    const float right = max.x;
    max.x = std::max(right - size, min.x);
    return {{max.x, min.y}, {right, max.y}};
  }

  bool operator==(const BoxOf& other) const {
    return min.x == other.min.x && min.y == other.min.y && max.x == other.max.x &&
           max.y == other.max.y;
  }
};

using Box = BoxOf<Point>;

}  // namespace smemlab::scene

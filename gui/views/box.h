#pragma once

#include <imgui.h>

namespace smemlab::gui {

struct Box {
  ImVec2 min;
  ImVec2 max;

  [[nodiscard]] float width() const { return max.x - min.x; }
  [[nodiscard]] float height() const { return max.y - min.y; }
  [[nodiscard]] Box inset(float margin) const {
    return {{min.x + margin, min.y + margin}, {max.x - margin, max.y - margin}};
  }
  [[nodiscard]] ImVec2 centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
  [[nodiscard]] Box moved(ImVec2 by) const {
    return {{min.x + by.x, min.y + by.y}, {max.x + by.x, max.y + by.y}};
  }
  [[nodiscard]] bool contains(ImVec2 point) const {
    return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
  }
  bool operator==(const Box& other) const {
    return min.x == other.min.x && min.y == other.min.y && max.x == other.max.x &&
           max.y == other.max.y;
  }
};

}  // namespace smemlab::gui

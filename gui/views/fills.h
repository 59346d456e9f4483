#pragma once

#include <vector>

#include "gui/views/box.h"

namespace smemlab::gui {

/// Filled rectangles that are worked out once and painted in many frames.
class Fills {
 public:
  struct Fill {
    Box box;
    ImU32 colour = 0;
  };

  /// One that continues the last to the right, in the same colour, is merged with it.
  void add(Box box, ImU32 colour) {
    if ((colour & IM_COL32_A_MASK) == 0) return;
    if (!fills_.empty() && fills_.back().colour == colour) {
      Box& last = fills_.back().box;
      if (last.max.x == box.min.x && last.min.y == box.min.y && last.max.y == box.max.y) {
        last.max.x = box.max.x;
        return;
      }
    }
    Fill& added = fills_.emplace_back();
    added.box = box;
    added.colour = colour;
  }

  /// Makes room for about so many more.
  void expect(std::size_t count);

  /// Into the current window, in the order in which they were added.
  void paint(ImVec2 origin) const;

 private:
  std::vector<Fill> fills_;
};

}  // namespace smemlab::gui

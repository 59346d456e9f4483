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
  void add(Box box, ImU32 colour);

  /// Into the current window, in the order in which they were added.
  void paint(ImVec2 origin) const;

 private:
  std::vector<Fill> fills_;
};

}  // namespace smemlab::gui

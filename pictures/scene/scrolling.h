#pragma once

#include <functional>

#include "scene/canvas.h"

namespace smemlab::scene {

/// Of a scroll bar, at scale 1.
inline constexpr float scroll_bar_size = 10;

/// How far a view has scrolled a part of its picture. A long list passes what a float can count.
struct Scroll {
  double x = 0;
  double y = 0;
};

/// Shows content of this size through `box`, with scroll bars where it is larger. Calls
/// `add(visible)` with the part of the box that is left for it; the content's corner lies `scroll`
/// above and left of that part's.
void add_scrolled(Canvas& canvas, Box box, Scroll& scroll, double width, double height,
                  const std::function<void(Box visible)>& add);

/// Calls `add(row, line)` for those of `count` rows that are in sight.
void add_rows(Canvas& canvas, Box box, Scroll& scroll, std::size_t count, float row_height,
              const std::function<void(std::size_t, Box)>& add, double width = 0);

}  // namespace smemlab::scene

#pragma once

#include <span>
#include <string>

#include "scene/canvas.h"

namespace smemlab::scene {

struct LegendEntry {
  enum class Mark : std::uint8_t {
    fill,
    hatched,
    outline,
    dashed,
    corner,  ///< a triangle in the top right corner
    dot,
    bar,  ///< upright
    arrow,
    ramp,  ///< `Theme::ramp`, from `text` on its left to `high` on its right
  };

  Mark mark = Mark::fill;
  Colour colour = 0;
  std::string text;
  std::string high;
};

/// Takes the room for small entries, wrapped into rows, off the bottom of `box`. A grid of
/// characters has no colours to explain, and gets none.
void add_legend(Canvas& canvas, std::span<const LegendEntry> entries, Box& box);

}  // namespace smemlab::scene

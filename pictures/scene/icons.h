#pragma once

#include <cstdint>

#include "model/finding.h"
#include "scene/scene.h"

namespace smemlab::scene {

/// Drawn from lines, so that they are sharp at any scale and need no font.
enum class Icon : std::uint8_t {
  play,
  play_back,
  pause,
  step_back,
  step_forward,
  to_start,
  to_end,
  linked,
  unlinked,
  plus,
  minus,
  enlarge,
  shrink,
  tick,
  cross,
  error,    ///< a disc with a cross
  warning,  ///< a triangle with an exclamation mark
  advice,   ///< a diamond with an i
};

Icon icon_of(model::Severity severity);

/// Fills a square of `size` pixels.
void add_icon(Shapes& shapes, Icon icon, Point centre, float size, Colour colour);

}  // namespace smemlab::scene

#pragma once

#include <string>

#include "replay/region.h"
#include "replay/side.h"
#include "scene/canvas.h"

namespace smemlab::scene {

/// The line above a region.
struct Title {
  Title(const replay::Side& side, const replay::Region& region);

  [[nodiscard]] float width(Canvas& canvas) const;

  /// The warning appears once the side has reached `warn_from`.
  void add(Canvas& canvas, Box box, replay::Point now) const;

  std::string name;
  std::string detail;   ///< its type and, if carved, its place
  std::string warning;  ///< an alias, a place past the end, or an access too far out for a cell
  replay::Point warn_from;
};

}  // namespace smemlab::scene

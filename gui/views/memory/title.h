#pragma once

#include <string>

#include "gui/theme/theme.h"
#include "gui/views/box.h"
#include "replay/region.h"
#include "replay/side.h"

namespace smemlab::gui {

/// The line above a region.
struct Title {
  Title(const replay::Side& side, const replay::Region& region);

  [[nodiscard]] float width(const Theme& theme) const;

  /// The warning appears once the side has reached `warn_from`.
  void draw(const Theme& theme, Box box, replay::Point now) const;

  std::string name;
  std::string detail;   ///< its type and, if carved, its place
  std::string warning;  ///< an alias, a place past the end, or an access too far out for a cell
  replay::Point warn_from;
};

}  // namespace smemlab::gui

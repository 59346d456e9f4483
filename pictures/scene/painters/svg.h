#pragma once

#include <string>

#include "scene/views.h"

namespace smemlab::scene {

/// For a scene that `to_svg` will paint. The reader's fonts are not known, so widths are estimates.
extern const Medium svg_medium;

/// One `svg` element that needs no other file, and can stand in an HTML page. `title` is text.
std::string to_svg(const Scene& scene, Colour background, std::string_view title);

/// A whole file: the view, above a caption.
std::string svg_file(View& view, replay::Player& player, ThemeKind theme, Point size,
                     std::string_view caption);

}  // namespace smemlab::scene

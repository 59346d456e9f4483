#pragma once

#include <string>
#include <vector>

#include "scene/views.h"

namespace smemlab::scene {

/// For a scene that `to_text` will paint.
extern const Medium text_medium;

/// Explains each `Text::mark`.
inline constexpr std::string_view text_marks =
    "? never written   ! part of an error   - outside shared memory   pad: padding";

/// The scene's words and numbers where they stand, without its empty lines and its other shapes.
std::vector<std::string> to_text(const Scene& scene);

/// One side of a view, in lines of at most `columns` characters. It says if it had to leave some
/// out.
std::vector<std::string> text_picture(View& view, replay::Player& player, std::size_t side,
                                      std::size_t columns);

}  // namespace smemlab::scene

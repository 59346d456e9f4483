#pragma once

#include "gui/views/view.h"

namespace smemlab::gui {

/// Whether `draw_shadowed` draws anything.
bool has_shadowed(replay::Player& player, std::size_t side);

/// A line with the two values of a shadowed variable, or of the variables that take their place on
/// the side where it is repaired.
void draw_shadowed(const Theme& theme, replay::Player& player, std::size_t side);

}  // namespace smemlab::gui

#pragma once

#include "scene/sides.h"

namespace smemlab::scene {

/// Takes a line off the bottom of `box` for the two values of a shadowed variable, or of the
/// variables that take their place on the side where it is repaired. Most programs have none.
void add_shadowed(Canvas& canvas, replay::Player& player, std::size_t side, Box& box);

}  // namespace smemlab::scene

#pragma once

#include "replay/player.h"
#include "scene/canvas.h"

namespace smemlab::scene {

/// The chosen number of a side that has an inspection: its value, its formula and its writer.
/// Starts at the box's top, and gives the height that it takes, whether or not the box has it.
float add_formula_card(Canvas& canvas, replay::Player& player, std::size_t side, Box box);

/// The same height, without adding anything.
float formula_card_height(Canvas& canvas, replay::Player& player, std::size_t side, float width);

}  // namespace smemlab::scene

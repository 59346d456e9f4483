#pragma once

#include <string_view>

#include "replay/player.h"

namespace smemlab::bench {

/// Prints the mean time of a seek to a random position of the player's block, beside that of a
/// replay from its start to such a position.
void measure_seeks(replay::Player& player, std::string_view workload);

}  // namespace smemlab::bench

#pragma once

#include <string_view>

#include "bench/window/unseen_window.h"

namespace smemlab::bench {

/// Prints the time to move the player and build a frame of `window`, beside the median of that time
/// over the core lessons. It tries every view and every colouring while the player is still,
/// stepping, playing and scrubbing, and prints the one that compares worst in each, or else all.
void measure_frames(UnseenWindow& window, std::string_view workload, bool print_all);

}  // namespace smemlab::bench

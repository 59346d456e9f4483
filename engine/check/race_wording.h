#pragma once

#include "check/wording.h"

namespace smemlab::check {

/// What the block had done when a race first occurred.
struct RaceDetail {
  LineId last_barrier = 0;
  Handshake handshake;
  bool had_values = false;  ///< the global memory had been written before the launch
};

void describe_race(const Wording& words, model::Finding& finding);

}  // namespace smemlab::check

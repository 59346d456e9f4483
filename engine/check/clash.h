#pragma once

#include "check/occurrences.h"
#include "model/lanes.h"

namespace smemlab::check {

/// How the lanes of an access meet the earlier, unordered accesses of one source line.
struct Clash {
  struct Lanes {
    LaneMask mask = 0;
    Part met;  ///< by the lowest of them
  };

  LineId line = 0;
  Lanes racing;
  Lanes repeating;  ///< store the value that the other stored
  bool with_load = false;
  bool with_store = false;
  // Of the racing lanes.
  bool across_warps = false;
  bool across_blocks = false;
  bool with_crowd = false;  ///< in global memory: several lanes stored one value there at once
};

}  // namespace smemlab::check

#pragma once

#include "model/trace.h"
#include "replay/byte_range.h"
#include "replay/names.h"
#include "replay/steps.h"

namespace smemlab::replay {

/// Where a player stands and what it points out, as plain values. It fits any player that shows the
/// same runs.
struct Bookmark {
  struct OfSide {
    model::Moment moment;
    unsigned lane = Point::all_lanes;
    std::optional<ByteRange> selected;
    std::optional<model::AccessId> subject;
    std::optional<std::uint32_t> profiled_launch;
  };

  std::vector<OfSide> sides;
  std::vector<std::string> cell_phrases;
  std::size_t leader = 0;
  bool blocks_named = false;
  Colouring colouring = Colouring::value;
  std::optional<std::uint32_t> chosen_thread;
  bool tells_cause = true;
  bool counts_transfers = true;
  bool second_side_hidden = false;
};

}  // namespace smemlab::replay

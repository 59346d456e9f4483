#pragma once

#include <vector>

#include "check/occurrences.h"
#include "model/trace.h"

namespace smemlab::model {

/// The checks' own: engines only hold it.
struct Tally {
  std::vector<std::pair<check::LineId, LineTotals>> lines;  ///< of shared memory only
  check::OccurrencesByKey advice;
  std::uint64_t shared_accesses = 0;
};

}  // namespace smemlab::model

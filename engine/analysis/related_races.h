#pragma once

#include <span>
#include <vector>

#include "trace/finding.h"

namespace smemlab::analysis {

/// Findings that are best told together.
struct FindingGroup {
  const trace::Finding* example = nullptr;
  std::size_t others = 0;
  std::vector<trace::Location> locations;  ///< of all of them
};

/// One missing barrier can make many pairs of lines race. Three or more races on one array that are
/// linked by common lines form a group, and every other finding is one by itself. Keeps the order.
std::vector<FindingGroup> group_related_races(std::span<const trace::Finding> findings);

}  // namespace smemlab::analysis

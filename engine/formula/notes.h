#pragma once

#include "formula/folding.h"

namespace smemlab::formula {

/// Sentences on what went amiss on the way to `root`: values that nothing set, a NaN, an overflow.
std::vector<std::string> mishaps(const TermGraph& graph, TermId root, Kind kind,
                                 const Names& names);

/// Sentences on what the folded expression has, and what it leaves out.
std::vector<std::string> remarks(const TermGraph& graph, const Folded& folded,
                                 const Patterns& patterns, const Names& names);

}  // namespace smemlab::formula

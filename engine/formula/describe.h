#pragma once

#include "formula/names.h"
#include "model/formula.h"

namespace smemlab::formula {

/// All of a formula but its writer. `kind` is that of the element that holds the value.
model::Formula describe(const TermGraph& graph, TermId root, Kind kind, const Names& names,
                        model::Terms terms);

}  // namespace smemlab::formula

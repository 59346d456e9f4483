#pragma once

#include <optional>

#include "formula/terms.h"
#include "sim/op.h"

/// What the simulator's ops are called in a formula.
namespace smemlab::sim {

formula::Kind kind_of(Type type);

/// All of the term that an op computes from so many operands, but those, its value and its place.
formula::Term operation_of(const Op& op, unsigned operands, formula::TermGraph& graph);
/// The same for what an atomic leaves in memory, or a warp reduction makes of two values.
formula::Term update_of(const Op& op, formula::TermGraph& graph);
/// The same for a call of one of the toolkit's maths functions; nothing for any other routine.
std::optional<formula::Term> function_of(const Routine& routine, formula::TermGraph& graph);

}  // namespace smemlab::sim

#pragma once

#include "runner/saved/saved_run.h"

namespace smemlab::runner {

/// Runs the blocks that made an element again, through earlier launches too, and words what they
/// did. See `model::SavedLaunches::formula`.
model::Formula search_formula(const SavedRun& run, std::uint32_t launch,
                              const model::Element& element, model::Terms terms, const Job& job);

}  // namespace smemlab::runner

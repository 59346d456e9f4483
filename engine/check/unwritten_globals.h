#pragma once

#include "check/global/touches.h"
#include "check/wording.h"

/// The `uninitialized-read`s in global memory.
namespace smemlab::check {

/// `written` are the bytes of the touch's segment that have been.
void report_unwritten_global(const GlobalAccess& access, const Touch& touch, ByteMask written,
                             BlockLog& log);

/// Whether the read only came before a store that races with it.
bool is_explained_by_race(const Key& key, const OccurrencesByKey& all);

void describe_unwritten_global(const Wording& words, model::Finding& finding);

}  // namespace smemlab::check

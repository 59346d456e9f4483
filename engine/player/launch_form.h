#pragma once

#include "player/compiler.h"

namespace smemlab::player {

/// Runs the one file of a request, which is among its edits, with its `Sources::launches`. Their
/// arguments must be buffers and constant numbers.
model::Trace play_launches(const model::Request& request, Compiler& compiler, const Job& job);

}  // namespace smemlab::player

#pragma once

#include "check/wording.h"

namespace smemlab::check {

/// The `Key::variant` of a stray access.
inline constexpr std::uint64_t stray_variant = 1;

/// Counts an out-of-bounds or misaligned access to global, constant or local memory.
void report_stray_access(const model::StrayAccess& access, BlockLog& log);

bool is_stray(const Occurrences& occurrences);

void describe_stray_access(const Wording& words, model::Finding& finding);

}  // namespace smemlab::check

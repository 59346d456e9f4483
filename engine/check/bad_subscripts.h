#pragma once

#include "check/wording.h"

/// Subscripts that leave their dimension, which the address alone can't show.
namespace smemlab::check {

/// Their `Key::variant`, in shared memory and outside it.
inline constexpr std::uint64_t shared_subscript_variant = 2;
inline constexpr std::uint64_t other_subscript_variant = 3;

void report_bad_subscript(const model::Activity& activity, const model::Event& event,
                          model::Position position, BlockLog& log);

bool is_bad_subscript(const Occurrences& occurrences);

void describe_bad_subscript(const Wording& words, model::Finding& finding);

}  // namespace smemlab::check

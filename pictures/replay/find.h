#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/trace.h"
#include "replay/byte_range.h"
#include "replay/side.h"

/// Moments and cells named by their meaning, so that a lesson's step holds on any engine and with
/// any parameters. The functions throw an `Error` if the phrase is not in the language.
namespace smemlab::replay {

/// `[launch N|last,] [block N|last,] WHEN`. Launches count from 1 and blocks from 0; the default
/// is the first kept block where WHEN holds. WHEN is one of:
///
///     start | end
///     before barrier N|last | after barrier N|last
///     first|last|Nth KIND                        KIND: a finding's kind, such as `race`
///     first|last|Nth read|write|access [of ARRAY] [by thread N] [at `SOURCE TEXT`]
///
/// Gives the moment just after that event, or nothing if the trace has none.
std::optional<model::Moment> find_moment(const model::Trace& trace, std::string_view phrase);

/// Where a finding shows best: its last occurrence between the same two barriers as its first.
std::optional<model::Moment> best_moment(const model::Trace& trace, const model::Finding& finding);

/// `unwritten | written | read | touched | KIND | NAME | NAME[I]... `, where `touched` means by
/// the last event, NAME is an array or a pointer into one, and I is `3`, `0..7` or `*`. A
/// `.member` may follow. The ranges are ordered and apart; there are none for an unknown name.
std::vector<ByteRange> find_cells(const Side& side, std::string_view phrase);

}  // namespace smemlab::replay

#pragma once

#include <optional>
#include <string>

#include "replay/flow/flow.h"
#include "replay/side.h"

/// What is said of one access. Each function needs a side that has a block.
namespace smemlab::replay {

/// What a store to global memory should have left, if `reference` is a lesson's run whose host has
/// checked that output; else empty. `reference` may be null.
std::span<const std::uint8_t> expected_value(const Side& side, AccessId store,
                                             const Side* reference);

/// Whether a store's value differs from the expected one; nothing if none is known.
std::optional<bool> is_wrong(const Side& side, AccessId store, const Side* reference);

/// "36676", or "?" if it was not recorded.
std::string value_text(const Side& side, AccessId id);

/// The same of what an access read, which for an atomic is what it found.
std::string read_text(const Side& side, AccessId load);

/// "thread 32 read before[31] after thread 31 had replaced it"
std::string harm_text(const Side& side, AccessId harmful);

/// The fault that `explain` names for an access: the harmful one behind it, best of all one of its
/// own sources. A race that did no harm is blamed only for itself, or where the value is known to
/// be right. `no_access` if there is none.
AccessId blamed_access(const Side& side, AccessId id, const Side* reference);

/// One sentence: the value, and its cause or its sources.
std::string explain(const Side& side, AccessId id, const Side* reference);

/// The access that is most worth explaining at the side's point: the first output that is wrong,
/// else the first that a fault has spoiled, else the first harm or race, else the last store.
AccessId telling_access(const Side& side, const Side* reference);

/// The last store to an element such as "out[3]" up to a position, or else its first read.
AccessId access_to(const Side& side, std::string_view element, model::Position position);

}  // namespace smemlab::replay

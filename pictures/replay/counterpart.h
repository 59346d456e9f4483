#pragma once

#include <optional>

#include "replay/layout.h"
#include "replay/side.h"

/// The same cell on the other side, where the engine or the fix may have moved or reshaped it.
namespace smemlab::replay {

/// The region of `theirs` with the same name, or else in the same place in the order; or null.
const Region* counterpart(const Layout& ours, const Layout& theirs, const Region& region);

/// The cell of `theirs` that has the same indices as a cell of `ours`.
std::optional<Cell> counterpart(const Region& ours, const Region& theirs, std::int64_t cell);

std::optional<ByteRange> counterpart(const Side& ours, const Side& theirs, ByteRange cell);

/// The same number of the buffer that has the same name and size, or else the same place and size.
std::optional<model::NumberPlace> counterpart(const model::Inspection& ours,
                                              std::optional<model::NumberPlace> number,
                                              const model::Inspection& theirs);

}  // namespace smemlab::replay

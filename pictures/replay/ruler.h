#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/side.h"

namespace smemlab::replay {

/// An array, or a pointer into one, on the byte ruler of a block's shared memory.
struct RulerRow {
  std::string name;
  std::string type_name;
  model::Id array = model::no_id;
  bool pointer = false;
  /// An array's bytes. For a pointer, those that are used through it: possibly none.
  ByteRange range;
  std::optional<ByteRange> overlap;  ///< with `overlapped`
  std::string overlapped;
  unsigned unmet_alignment = 0;  ///< what its type needs, if its offset is no multiple of that
  std::int64_t past_end = 0;     ///< how far it reaches beyond its array
  std::int64_t gap = 0;          ///< unused bytes between it and the next row of its kind
};

/// Each array by offset, followed by the pointers into it. The side must have a block.
std::vector<RulerRow> ruler_rows(const Side& side);

}  // namespace smemlab::replay

#pragma once

#include <optional>
#include <string>

#include "model/activity.h"
#include "replay/region.h"

namespace smemlab::replay {

/// Bytes of a block's shared memory, of global memory or of constant memory.
struct Place {
  model::Space space = model::Space::shared;
  std::int64_t offset = 0;  ///< in global memory, the address
  std::uint32_t size = 0;

  [[nodiscard]] bool overlaps(const Place& other) const {
    return space == other.space && offset < other.offset + other.size &&
           other.offset < offset + size;
  }
  auto operator<=>(const Place&) const = default;
};

/// A shared array, or a buffer or a constant that a block uses, as rows of cells.
struct Area {
  Region region;  ///< of a buffer, from offset 0
  model::Space space = model::Space::shared;
  std::int64_t base = 0;   ///< to add to the region's offsets
  std::int64_t width = 0;  ///< cells in a row; 0 if it is one long row
  // The part that is worth showing: all of an array, and of a buffer what the block touches.
  std::int64_t first_cell = 0;
  std::int64_t last_cell = 0;
  std::int64_t first_column = 0;
  std::int64_t last_column = 0;
  bool read = false;
  bool written = false;

  [[nodiscard]] Place place_of(const Cell& cell) const {
    return {space, base + cell.range.offset, cell.range.size};
  }
  [[nodiscard]] std::optional<std::int64_t> cell_at(const Place& place) const {
    return place.space == space ? region.cell_at(place.offset - base) : std::nullopt;
  }
  [[nodiscard]] std::string name_of(const model::Program& program, const Place& place) const {
    return region.name_of(program, {place.offset - base, place.size});
  }
};

}  // namespace smemlab::replay

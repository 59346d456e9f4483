#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "replay/region.h"

namespace smemlab::scene {

/// Consecutive cells of a region, in rows.
struct Grid {
  enum class Heading : std::uint8_t { none, index, distance, member };

  std::size_t region = 0;
  std::int64_t first_cell = 0;
  std::int64_t cells = 0;
  std::int64_t columns = 1;
  std::int64_t first_index = 0;  ///< of the first row or, if rows have no labels, the first column
  std::int64_t row_step = 0;     ///< from one row's label to the next; 0 for no labels
  Heading heading = Heading::none;
  std::string caption;  ///< "[1]", the indices that all its cells share
  Point origin;
  Point cell;
  std::size_t characters = 0;  ///< that a value is sure to have room for
  float font = 0;              ///< of its values; 0 where they don't fit

  [[nodiscard]] std::int64_t rows() const { return (cells + columns - 1) / columns; }

  /// The corner of a cell, on a whole pixel.
  [[nodiscard]] Point corner(std::int64_t row, std::int64_t column) const;
};

/// The grids of a region, in order, where a row may have `most_columns` cells. They have no place
/// or size yet.
std::vector<Grid> arrange(const replay::Region& region, std::int64_t most_columns);

}  // namespace smemlab::scene

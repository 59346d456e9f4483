#pragma once

#include <array>

#include "scene/views/sources/reading.h"

namespace smemlab::scene {

struct Spot {
  std::int64_t row = 0;
  std::int64_t column = 0;

  bool operator==(const Spot&) const = default;
};

/// An array or a buffer in the flow, in one place and one size for both sides.
struct Sheet {
  enum class Stage : std::uint8_t { input, shared, output };

  std::string name;
  Stage stage = Stage::shared;
  std::array<std::uint32_t, replay::Player::max_sides> areas{model::no_id, model::no_id};
  /// Of each side, the row and column in its area at which it starts. One long row is row 0.
  std::array<Spot, replay::Player::max_sides> origins;
  ValueScale scale;
  std::int64_t cells = 0;        ///< of the larger side, if it is one long row
  std::int64_t fields = 1;       ///< of an element
  std::int64_t matrix_rows = 0;  ///< else its rows and columns
  std::int64_t matrix_columns = 0;

  // Set by `arrange`. A sheet that has no room has no rows.
  Box label;
  Point corner;
  Point cell;
  std::int64_t rows = 0;
  std::int64_t columns = 0;

  [[nodiscard]] bool is_input() const { return stage == Stage::input; }
  [[nodiscard]] std::int64_t all_columns() const {
    return matrix_columns != 0 ? matrix_columns : columns;
  }
  [[nodiscard]] std::int64_t all_rows() const {
    return matrix_columns != 0 ? matrix_rows : (cells + columns - 1) / columns;
  }
};

/// Of all sides that have a block, even a hidden one, so that revealing it moves nothing.
std::vector<Sheet> sheets_of(const replay::Player& player);

/// Stacks them in a box of this size, with as many cells as can be read.
void arrange(Canvas& canvas, std::vector<Sheet>& sheets, Point size);

}  // namespace smemlab::scene

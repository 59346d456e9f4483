#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "model/buffer_state.h"
#include "scene/geometry.h"

namespace smemlab::scene {

/// Where a buffer's numbers lie in a box, at some zoom.
class Viewport {
 public:
  /// Shows all of the buffer, unless only the box has moved. `scale` is the theme's.
  void fit(const model::Program& program, const model::BufferState& state, Box room, float scale);

  void zoom(Point at, float turned);
  void pan(Point moved);

  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }
  /// The numbers from the start of one row to the next.
  [[nodiscard]] std::uint64_t stride() const { return stride_; }
  [[nodiscard]] bool is_zoomed() const { return zoom_ > 1; }
  [[nodiscard]] Point cell() const {
    return {std::min(whole_cell_.x * zoom_, largest_cell_.x),
            std::min(whole_cell_.y * zoom_, largest_cell_.y)};
  }

  /// The part of the room that has numbers in it.
  [[nodiscard]] Box box() const;
  /// Of a cell, which may lie outside that.
  [[nodiscard]] Point corner_of(std::uint64_t row, std::uint64_t column) const;
  [[nodiscard]] Box box_of(std::uint64_t index) const;
  /// The row and the column at a point, or the nearest.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> place_at(Point at) const;
  [[nodiscard]] std::optional<std::uint64_t> index_at(Point at) const;

  bool operator==(const Viewport&) const = default;

 private:
  Box room_;
  std::uint64_t size_ = 0;
  std::uint64_t rows_ = 1;
  std::uint64_t columns_ = 1;
  std::uint64_t stride_ = 1;
  Point whole_cell_;
  Point largest_cell_;
  float most_zoom_ = 1;
  float zoom_ = 1;
  // In cells, of the room's corner.
  double left_ = 0;
  double top_ = 0;
};

}  // namespace smemlab::scene

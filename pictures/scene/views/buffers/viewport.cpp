#include "scene/views/buffers/viewport.h"

#include <bit>
#include <cmath>

namespace smemlab::scene {
namespace {

// At scale 1.
constexpr Point largest_cell{64, 28};
constexpr Point least_cell_with_a_number{40, 17};
/// A matrix that would be thinner is stretched.
constexpr float least_extent = 56;

/// A buffer without rows is broken into lines of a power of two, as nearly the room's shape as
/// they come.
std::uint64_t line_length(std::uint64_t elements, std::uint64_t parts, Box room, float scale) {
  const auto with_numbers = std::bit_floor(static_cast<std::uint64_t>(std::max(
      room.width() / (least_cell_with_a_number.x * scale * static_cast<float>(parts)), 1.0F)));
  const std::uint64_t lines = (elements + with_numbers - 1) / with_numbers;
  if (static_cast<float>(lines) * least_cell_with_a_number.y * scale <= room.height())
    return std::min(with_numbers, elements);
  const double square = std::sqrt(static_cast<double>(elements) / static_cast<double>(parts) *
                                  room.width() / std::max(room.height(), 1.0F));
  return std::min(elements, std::uint64_t{1} << std::lround(std::log2(std::max(square, 1.0))));
}

}  // namespace

void Viewport::fit(const model::Program& program, const model::BufferState& state, Box room,
                   float scale) {
  const bool is_same = size_ == state.size() && room_.size() == room.size();
  room_ = room;
  if (is_same) return;
  const std::uint64_t parts = state.values.layout.numbers.size();
  size_ = state.size();
  stride_ = state.row_numbers(program);
  if (stride_ == 0) stride_ = parts * line_length(state.values.elements(), parts, room, scale);
  columns_ = state.buffer.used_columns != 0 ? state.buffer.used_columns * parts : stride_;
  rows_ = (size_ + stride_ - 1) / stride_;
  const Point count{static_cast<float>(columns_), static_cast<float>(rows_)};
  const Point most{std::min(std::max(room.width(), 1.0F) / count.x, largest_cell.x * scale),
                   std::min(std::max(room.height(), 1.0F) / count.y, largest_cell.y * scale)};
  whole_cell_ = most;
  largest_cell_ = {largest_cell.x * scale, largest_cell.y * scale};
  if (most.x < least_cell_with_a_number.x * scale || most.y < least_cell_with_a_number.y * scale) {
    // The numbers of one pixel share a square.
    const auto share = static_cast<float>(state.row_numbers(program) == 0 ? 1 : parts);
    const float side = std::min(most.x * share, most.y);
    whole_cell_ = {std::min(std::max(side / share, least_extent * scale / count.x), most.x),
                   std::min(std::max(side, least_extent * scale / count.y), most.y)};
  }
  most_zoom_ = std::max(
      {largest_cell.x * scale / whole_cell_.x, largest_cell.y * scale / whole_cell_.y, 1.0F});
  zoom_ = 1;
  left_ = top_ = 0;
}

void Viewport::zoom(Point at, float turned) {
  const Point before = cell();
  zoom_ = std::clamp(zoom_ * std::pow(1.5F, turned), 1.0F, most_zoom_);
  left_ += (at.x - room_.min.x) * ((1 / before.x) - (1 / cell().x));
  top_ += (at.y - room_.min.y) * ((1 / before.y) - (1 / cell().y));
  pan({});
}

void Viewport::pan(Point moved) {
  // The far edge may come as near as it is in the whole picture, or a zoom would slip.
  const auto within = [](double first, std::uint64_t count, float zoom) {
    return std::clamp(first, 0.0, static_cast<double>(count) * (1 - (1 / zoom)));
  };
  left_ = within(left_ - (moved.x / cell().x), columns_, cell().x / whole_cell_.x);
  top_ = within(top_ - (moved.y / cell().y), rows_, cell().y / whole_cell_.y);
}

Box Viewport::box() const { return Box{room_.min, corner_of(rows_, columns_)}.within(room_); }

Point Viewport::corner_of(std::uint64_t row, std::uint64_t column) const {
  return {
      std::round(room_.min.x +
                 static_cast<float>((static_cast<double>(column) - left_) * cell().x)),
      std::round(room_.min.y + static_cast<float>((static_cast<double>(row) - top_) * cell().y))};
}

Box Viewport::box_of(std::uint64_t index) const {
  return {corner_of(index / stride_, index % stride_),
          corner_of((index / stride_) + 1, (index % stride_) + 1)};
}

std::pair<std::uint64_t, std::uint64_t> Viewport::place_at(Point at) const {
  const auto nearest = [](double place, std::uint64_t count) {
    return static_cast<std::uint64_t>(std::clamp(place, 0.0, static_cast<double>(count - 1)));
  };
  return {nearest(top_ + ((at.y - room_.min.y) / cell().y), rows_),
          nearest(left_ + ((at.x - room_.min.x) / cell().x), columns_)};
}

std::optional<std::uint64_t> Viewport::index_at(Point at) const {
  const auto [row, column] = place_at(at);
  const std::uint64_t index = (row * stride_) + column;
  return index < size_ ? std::optional(index) : std::nullopt;
}

}  // namespace smemlab::scene

#include "scene/views/threads/axes.h"

namespace smemlab::scene {

float ThreadAxes::row_height() const { return box.height() / static_cast<float>(warps); }

float ThreadAxes::column_width() const { return box.width() / static_cast<float>(stretch.columns); }

Box ThreadAxes::row(unsigned warp) const {
  const float top = box.min.y + (row_height() * static_cast<float>(warp - first_warp));
  const float gap = std::clamp(std::round(row_height() / 8), 0.0F, 5.0F);
  return {{box.min.x, std::round(top)}, {box.max.x, std::round(top + row_height()) - gap}};
}

Box ThreadAxes::cell(unsigned warp, std::size_t column) const {
  const float left = box.min.x + (column_width() * static_cast<float>(column));
  return {{std::round(left), row(warp).min.y},
          {std::round(left + column_width()), row(warp).max.y}};
}

float ThreadAxes::x_of(model::Position event) const {
  if (event < stretch.first) return box.min.x;
  if (event >= stretch.end()) return box.max.x;
  return std::round(cell(first_warp, stretch.column_of(event)).centre().x);
}

float ThreadAxes::y_of(std::uint32_t thread) const {
  const unsigned warp = thread / model::warp_size;
  if (!shows(warp)) return warp < first_warp ? box.min.y : box.max.y;
  return std::lerp(
      row(warp).min.y, row(warp).max.y,
      (static_cast<float>(thread % model::warp_size) + 0.5F) / static_cast<float>(lanes));
}

std::size_t ThreadAxes::column_at(float x) const {
  return std::min(static_cast<std::size_t>(std::max(x - box.min.x, 0.0F) / column_width()),
                  stretch.columns - 1);
}

std::uint32_t ThreadAxes::thread_at(float y) const {
  const unsigned warp =
      first_warp +
      std::min(static_cast<unsigned>(std::max(y - box.min.y, 0.0F) / row_height()), warps - 1);
  const Box lane_box = row(warp);
  const float part = std::max(y - lane_box.min.y, 0.0F) / std::max(lane_box.height(), 1.0F);
  return (warp * model::warp_size) +
         std::min(static_cast<unsigned>(part * static_cast<float>(lanes)), lanes - 1);
}

}  // namespace smemlab::scene

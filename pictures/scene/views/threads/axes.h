#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "scene/canvas.h"
#include "scene/views/threads/chart.h"

namespace smemlab::scene {

/// Where a chart lies on the screen: time runs to the right, and threads count downwards.
struct ThreadAxes {
  Box box;
  Stretch stretch;
  unsigned first_warp = 0;
  unsigned warps = 1;
  unsigned lanes = model::warp_size;  ///< fewer in a block of less than one warp

  [[nodiscard]] float row_height() const;
  [[nodiscard]] float column_width() const;
  [[nodiscard]] bool shows(unsigned warp) const { return warp - first_warp < warps; }

  /// The part of a warp's row that its lanes fill, over the whole width.
  [[nodiscard]] Box row(unsigned warp) const;
  [[nodiscard]] Box cell(unsigned warp, std::size_t column) const;

  /// The middle of an event's column, and of a thread's lane; at the edge if it is out of sight.
  [[nodiscard]] float x_of(model::Position event) const;
  [[nodiscard]] float y_of(std::uint32_t thread) const;

  [[nodiscard]] std::size_t column_at(float x) const;
  [[nodiscard]] std::uint32_t thread_at(float y) const;

  /// Calls `draw(Box)` for each run of lanes in a cell; for one run over them all where lanes are
  /// too thin to tell apart. A run is at least `least` high.
  template <typename Draw>
  void for_each_run(Box whole, model::LaneMask mask, float least, Draw&& draw) const {
    const float lane = whole.height() / static_cast<float>(lanes);
    while (mask != 0) {
      const int first = std::countr_zero(mask);
      const int end =
          lane < 1 ? 32 - std::countl_zero(mask) : first + std::countr_one(mask >> first);
      mask = end == 32 ? 0 : mask >> end << end;
      const float top = std::floor(whole.min.y + (lane * static_cast<float>(first)));
      const float bottom = std::floor(whole.min.y + (lane * static_cast<float>(end)));
      draw(Box{{whole.min.x, top}, {whole.max.x, std::max(bottom, top + least)}});
    }
  }

  bool operator==(const ThreadAxes&) const = default;
};

}  // namespace smemlab::scene

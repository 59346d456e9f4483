#pragma once

#include <vector>

#include "scene/canvas.h"

namespace smemlab::scene {

/// At most about `most` round numbers from `low` to `high`, no closer than `least_step`.
std::vector<double> round_numbers(double low, double high, float most, double least_step = 0);

/// The upright axis of a plot.
class ValueAxis {
 public:
  /// Adds its numbers, which take their room off the left of `box`, and a line across for each.
  ValueAxis(Canvas& canvas, Box& box, double low, double high);

  [[nodiscard]] float y(double value) const;

 private:
  double low_;
  double high_;
  float top_;
  float bottom_;
};

}  // namespace smemlab::scene

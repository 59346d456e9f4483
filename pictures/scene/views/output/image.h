#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "replay/outputs.h"
#include "scene/canvas.h"

namespace smemlab::scene {

/// A buffer as a picture that fills a box. It belongs to one `replay::Output`.
class OutputImage {
 public:
  void add(Canvas& canvas, const replay::Output& output, std::size_t side, std::size_t width,
           Box box);

  /// The finite values' range, on all sides.
  std::pair<double, double> range(const replay::Output& output);

 private:
  void add_pixels(Canvas& canvas, const replay::Output& output, std::size_t side, std::size_t width,
                  float pixel);

  std::optional<std::pair<double, double>> range_;
  std::array<std::tuple<float, std::size_t, ThemeKind>, 2> keys_;
  std::array<std::shared_ptr<const Shapes>, 2> pixels_;
};

}  // namespace smemlab::scene

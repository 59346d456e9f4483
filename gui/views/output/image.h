#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "gui/views/box.h"
#include "gui/views/view.h"
#include "replay/outputs.h"

namespace smemlab::gui {

/// A buffer as a picture that fills the current window. It belongs to one `replay::Output`.
class OutputImage {
 public:
  void draw(const Theme& theme, const replay::Output& output, std::size_t side, std::size_t width);

  /// The finite values' range, on all sides.
  std::pair<double, double> range(const replay::Output& output);

 private:
  struct Pixel {
    Box box;
    ImU32 fill = 0;
    bool differs = false;
  };
  void prepare(const Theme& theme, const replay::Output& output, std::size_t side,
               std::size_t width, float pixel);

  std::optional<std::pair<double, double>> range_;
  std::array<std::tuple<float, std::size_t, ThemeKind>, 2> keys_;
  std::array<std::vector<Pixel>, 2> pixels_;
};

}  // namespace smemlab::gui

#pragma once

#include <array>
#include <vector>

#include "replay/outputs.h"
#include "scene/sides.h"

namespace smemlab::scene {

/// All sides' buffers in one plot. The wheel zooms it, and a drag moves it. It belongs to one
/// `replay::Output`.
class OutputPlot {
 public:
  void add(Canvas& canvas, const replay::Player& player, const replay::Output& output, Box box);

 private:
  /// Indices of scalars.
  using Series = std::vector<std::size_t>;

  void prepare(const replay::Output& output);
  void add_target(Canvas& canvas, const replay::Output& output, Box box);

  // The scalars in sight; all of them while `count_` is 0.
  double first_ = 0;
  double count_ = 0;

  std::pair<std::size_t, std::size_t> prepared_;
  std::array<Series, 2> lines_;
  Series differences_;
  double low_ = 0;
  double high_ = 0;
};

}  // namespace smemlab::scene

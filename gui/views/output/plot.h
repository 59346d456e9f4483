#pragma once

#include <array>
#include <vector>

#include "gui/views/view.h"
#include "replay/outputs.h"

namespace smemlab::gui {

/// All sides' buffers in one plot that fills the current window. It belongs to one
/// `replay::Output`.
class OutputPlot {
 public:
  void draw(const Theme& theme, const replay::Player& player, const replay::Output& output);

 private:
  struct Series {
    std::vector<double> x;
    std::vector<double> y;
  };
  void prepare(const replay::Output& output);

  bool opened_ = false;
  std::pair<std::size_t, std::size_t> shown_;
  std::array<Series, 2> lines_;
  Series differences_;
};

}  // namespace smemlab::gui

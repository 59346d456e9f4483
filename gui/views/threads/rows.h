#pragma once

#include <vector>

#include "gui/theme/theme.h"
#include "gui/views/fills.h"
#include "gui/views/threads/axes.h"

namespace smemlab::gui {

ImU32 read_fill(const Palette& colours);
ImU32 waiting_fill(const Palette& colours);

/// The cells of a chart, prepared once and painted in every frame until the axes change.
class ThreadRows {
 public:
  ThreadRows() = default;
  ThreadRows(const Theme& theme, const ThreadChart& chart, const ThreadAxes& axes);

  void paint(const Theme& theme) const;

 private:
  void add_row(const Theme& theme, const ThreadChart& chart, const ThreadAxes& axes, unsigned warp,
               const std::vector<float>& edges);

  Fills fills_;
  std::vector<Box> diverged_;
  std::vector<Fills::Fill> faults_;  ///< those with room for an outline and a corner
  std::vector<ImVec2> exits_;
  float exit_radius_ = 0;
};

}  // namespace smemlab::gui

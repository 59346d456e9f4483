#pragma once

#include <array>

#include "gui/views/view.h"
#include "replay/outputs.h"

namespace smemlab::gui {

/// A buffer as a table that fills the current window. Both sides scroll together, and start at the
/// first difference. It belongs to one `replay::Output`.
class OutputNumbers {
 public:
  void draw(const Theme& theme, const trace::Program& program, const replay::Output& output,
            std::size_t side);

 private:
  std::size_t characters_ = 0;
  float scroll_ = 0;
  std::array<float, 2> scroll_seen_{};
};

}  // namespace smemlab::gui

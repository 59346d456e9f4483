#pragma once

#include <array>

#include "replay/outputs.h"
#include "scene/scrolling.h"

namespace smemlab::scene {

/// A buffer as a table that fills a box. Both sides scroll together, and start at the
/// first difference. It belongs to one `replay::Output`.
class OutputNumbers {
 public:
  void add(Canvas& canvas, const model::Program& program, const replay::Output& output,
           std::size_t side, Box box);

 private:
  std::size_t characters_ = 0;
  Scroll scroll_;
};

}  // namespace smemlab::scene

#pragma once

#include <map>
#include <tuple>

#include "gui/panels/frame.h"
#include "presentation/code.h"

namespace smemlab::gui {

/// Paints the code of a lesson's slide, or beside a program's picture. Sizes are those of the
/// current font.
class DiffPanel {
 public:
  /// The least that shows every line that matters. Zero if there is none.
  [[nodiscard]] float least_height(const Frame& frame, float width);

  /// The least at which no line is broken.
  [[nodiscard]] float unbroken_width(const Frame& frame);

  /// Takes no more than `height`, and scrolls if the lines that matter need more.
  void draw(Frame& frame, float width, float height, bool from_bottom);

 private:
  /// Holds until the next call.
  const std::vector<source::ExcerptRow>& rows_for(const Frame& frame, float width,
                                                  std::size_t rows);
  void follow(const Frame& frame);

  presentation::Code code_;
  std::size_t columns_wanted_ = 0;
  std::size_t digits_ = 1;  ///< of the highest line number
  /// By the columns and the rows that they were made for.
  std::map<std::pair<std::size_t, std::size_t>, std::vector<source::ExcerptRow>> excerpts_;
};

}  // namespace smemlab::gui

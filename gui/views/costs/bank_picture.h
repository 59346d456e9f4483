#pragma once

#include <string>

#include "gui/theme/theme.h"
#include "gui/views/box.h"
#include "gui/views/costs/service.h"

namespace smemlab::gui {

/// The colour of a lane that is served without delay.
ImU32 served_fill(const Palette& colours);

/// The lanes in a row, lines to their banks, and below those a row for each wavefront. It lives for
/// one frame.
class BankPicture {
 public:
  BankPicture(const Theme& theme, const replay::Side& side, const Service& service, Box box);

  void paint() const;

  [[nodiscard]] trace::LaneMask lanes_at(ImVec2 point) const;

  /// A line for each wavefront that serves some of the lanes.
  [[nodiscard]] std::string describe(trace::LaneMask lanes) const;

 private:
  [[nodiscard]] float grid_top() const;
  [[nodiscard]] Box lane_box(unsigned lane) const;
  [[nodiscard]] Box slot_box(unsigned slot, float top, float height) const;
  [[nodiscard]] ImU32 fill_of(trace::LaneMask lanes) const;
  void paint_names() const;
  void paint_wavefront(std::size_t turn) const;

  const Theme& theme_;
  const replay::Side& side_;
  const Service& service_;
  Box box_;  ///< without the names on its left
  float pitch_ = 0;
  float strip_ = 0;  ///< the height of the lanes, and of the banks
  float banks_top_ = 0;
  float row_ = 0;
};

}  // namespace smemlab::gui

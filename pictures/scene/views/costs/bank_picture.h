#pragma once

#include <string>

#include "scene/canvas.h"
#include "scene/views/costs/service.h"

namespace smemlab::scene {

/// The colour of a lane that is served without delay.
Colour served_fill(const Palette& colours);

/// The lanes in a row, lines to their banks, and below those a row for each wavefront. Only `add`
/// needs the canvas to be still there.
class BankPicture {
 public:
  BankPicture(Canvas& canvas, const replay::Side& side, const Service& service, Box box);

  void add() const;

  [[nodiscard]] model::LaneMask lanes_at(Point point) const;

  /// A line for each wavefront that serves some of the lanes.
  [[nodiscard]] std::string describe(model::LaneMask lanes) const;

 private:
  [[nodiscard]] Box lane_box(unsigned lane) const;
  [[nodiscard]] Box slot_box(unsigned slot, float top, float height) const;
  [[nodiscard]] Colour fill_of(model::LaneMask lanes) const;
  void add_names() const;
  void add_wavefront(std::size_t turn) const;

  Canvas& canvas_;
  const replay::Side& side_;
  const Service& service_;
  Box box_;  ///< without the names on its left
  float pitch_ = 0;
  float strip_ = 0;  ///< the height of the lanes, and of the banks
  float banks_top_ = 0;
  float grid_top_ = 0;
  float row_ = 0;
};

}  // namespace smemlab::scene

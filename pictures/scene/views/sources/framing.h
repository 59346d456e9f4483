#pragma once

#include <array>

#include "scene/views/sources/sheets.h"

/// Which part of a sheet is on show, where not all of it fits.
namespace smemlab::scene {

/// Numbers a side's cells of a sheet by row and column, from the first that is worth showing.
struct SheetGrid {
  const Sheet& sheet;
  const replay::Area& area;
  Spot origin;

  [[nodiscard]] Spot spot_of(std::int64_t cell) const;
  [[nodiscard]] std::optional<std::int64_t> cell_at(Spot spot) const;
  /// "32–79", "[0–8][4–11]"; empty if the part from `start` on is all that there is to say.
  [[nodiscard]] std::string extent_text(const model::Program& program, Spot start) const;
};

/// Whether a sheet that starts at one spot shows another.
bool shows(const Sheet& sheet, Spot start, Spot spot);

/// Where each side's part of one sheet starts.
class Framing {
 public:
  /// For each side, the spots that need to be seen, the foremost first.
  using Wanted = std::array<std::vector<Spot>, replay::Player::max_sides>;

  /// Moves only to bring more of them into sight. The first side that wants any leads, and the
  /// other follows unless that hides some of its own.
  void update(const Sheet& sheet, const Wanted& wanted);
  /// By the user, in cells.
  void move(Point by);

  [[nodiscard]] Spot start(std::size_t side) const {
    return {std::lround(starts_[side].y), std::lround(starts_[side].x)};
  }

 private:
  std::tuple<Wanted, std::int64_t, std::int64_t> key_;
  std::array<Point, replay::Player::max_sides> starts_{};
  Point last_;  ///< that a start can be
};

}  // namespace smemlab::scene

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gui/state/plan.h"
#include "presentation/slide.h"
#include "replay/player.h"

namespace smemlab::gui {

/// The player, and which of the window's columns its sides are. A column may have no trace.
class Playback {
 public:
  /// Puts the player at a scene; false if the traces lack its moment.
  using Director = std::function<bool(replay::Player&)>;

  /// The next traces start afresh, where `director` puts them. It places later ones too, for as
  /// long as the user has not moved the player. Without one, they open at the gravest finding.
  void direct(Director director);

  /// The next traces keep the player's place, even if it is still the director's.
  void hold_place() { scene_moments_.clear(); }

  /// One trace, or null, for each column.
  void feed(std::vector<SharedTrace> traces);

  void keep(const presentation::Secrets& secrets);
  [[nodiscard]] bool right_hidden() const { return right_hidden_ && traces_.size() > 1; }

  /// A column's side in the player, if it has one.
  [[nodiscard]] std::optional<std::size_t> side_of(std::size_t column) const;

  [[nodiscard]] std::size_t column_of(std::size_t side) const { return column_of_side_.at(side); }

  [[nodiscard]] bool at_scene() const;
  [[nodiscard]] bool scene_missed() const { return scene_missed_; }

  replay::Player player;

 private:
  [[nodiscard]] std::vector<model::Moment> moments() const;

  std::vector<SharedTrace> traces_;
  std::vector<std::size_t> column_of_side_;
  bool right_hidden_ = false;
  Director director_;
  bool fresh_start_ = true;
  bool scene_missed_ = false;
  std::vector<model::Moment> scene_moments_;
};

}  // namespace smemlab::gui

#include "gui/state/playback.h"

#include <algorithm>
#include <utility>

#include "presentation/direction.h"

namespace smemlab::gui {

void Playback::direct(Director director) {
  director_ = std::move(director);
  fresh_start_ = true;
  scene_missed_ = false;
}

void Playback::feed(std::vector<SharedTrace> traces) {
  traces_ = std::move(traces);
  std::vector<std::size_t> columns;
  std::vector<SharedTrace> shown;
  for (std::size_t column = 0; column < traces_.size(); ++column) {
    // The player can hide only its second side.
    if (!traces_[column] || (column == 1 && right_hidden_ && shown.empty())) continue;
    columns.push_back(column);
    shown.push_back(traces_[column]);
  }
  const bool afresh = std::exchange(fresh_start_, false) || columns != column_of_side_;
  const bool to_scene = afresh || at_scene();
  column_of_side_ = std::move(columns);
  if (afresh) player.show(shown);
  for (std::size_t side = 0; side < shown.size(); ++side) {
    if (player.side(side).shared() != shown[side]) player.replace(side, shown[side]);
  }
  player.second_side_hidden = right_hidden_;
  scene_missed_ = false;
  if (to_scene && director_ && !shown.empty()) {
    scene_missed_ = !director_(player);
    scene_moments_ = moments();
  }
}

void Playback::keep(const presentation::Secrets& secrets) {
  keep_secrets(player, secrets);
  if (std::exchange(right_hidden_, secrets.right_side) == secrets.right_side) return;
  if (traces_.size() > 1 && !traces_[0] && !fresh_start_) feed(traces_);
}

std::optional<std::size_t> Playback::side_of(std::size_t column) const {
  const auto found = std::ranges::find(column_of_side_, column);
  if (found == column_of_side_.end()) return std::nullopt;
  return found - column_of_side_.begin();
}

bool Playback::at_scene() const { return !player.playing() && moments() == scene_moments_; }

std::vector<model::Moment> Playback::moments() const {
  std::vector<model::Moment> result;
  result.reserve(player.size());
  for (std::size_t side = 0; side < player.size(); ++side) {
    result.push_back(player.side(side).moment());
  }
  return result;
}

}  // namespace smemlab::gui

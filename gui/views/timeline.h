#pragma once

#include <array>
#include <tuple>

#include "gui/views/fills.h"
#include "gui/views/panes.h"

namespace smemlab::gui {

/// The height of one side's track.
inline constexpr float track_height = 15;

/// The buttons and choosers, on one line.
void draw_transport(const Theme& theme, replay::Player& player);

/// A track for each side that is shown, with its barriers and findings, and their legend.
class Tracks {
 public:
  void draw(const Theme& theme, replay::Player& player);

 private:
  /// A track's barriers and faults.
  struct Marks {
    std::tuple<BlockKey, Box, ThemeKind> key;
    Fills fills;
  };

  void draw_track(const Theme& theme, replay::Player& player, std::size_t index, Box box);

  std::array<Marks, replay::Player::max_sides> marks_;
};

/// Pauses if the player plays that way, else plays, from the other end if it stands at this one.
void toggle_play(replay::Player& player, replay::Direction direction);

/// Moves the leader to its block's start or end.
void seek_block_end(replay::Player& player, replay::Direction direction);

}  // namespace smemlab::gui

#pragma once

#include <array>
#include <tuple>

#include "scene/sides.h"

namespace smemlab::scene {

/// The height of one side's track, at scale 1.
inline constexpr float track_height = 15;

/// The timeline: a track for each side, with its barriers and findings, and their legend.
class Tracks final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override;

 private:
  /// A track's barriers and faults.
  struct Marks {
    std::tuple<BlockKey, Box, ThemeKind> key;
    std::shared_ptr<const Shapes> shapes;
  };

  void add_track(Canvas& canvas, replay::Player& player, std::size_t index, Box box);

  std::array<Marks, replay::Player::max_sides> marks_;
};

}  // namespace smemlab::scene

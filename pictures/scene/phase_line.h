#pragma once

#include "replay/flow/rounds.h"
#include "scene/sides.h"

namespace smemlab::scene {

/// A lesson's timeline: a play button, and a stop after each barrier of the leading side.
class PhaseLine final : public View {
 public:
  /// At scale 1.
  static constexpr float height = 46;

  void lay_out(Canvas& canvas, replay::Player& player, Box box) override;

 private:
  BlockKey block_;
  std::vector<replay::Phase> phases_;
};

}  // namespace smemlab::scene

#pragma once

#include "scene/views/memory/memory_pane.h"

namespace smemlab::scene {

/// Each side's shared memory.
class MemoryView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override;
  void set_plain(bool plain) override { options.plain = plain; }

  [[nodiscard]] const MemoryPane& pane_of(std::size_t side) const { return panes_[side]; }

  MemoryOptions options;

 private:
  std::array<MemoryPane, replay::Player::max_sides> panes_;
};

}  // namespace smemlab::scene

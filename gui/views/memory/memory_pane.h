#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "gui/views/memory/controls.h"
#include "gui/views/memory/tiles.h"
#include "gui/views/memory/title.h"
#include "gui/views/panes.h"

namespace smemlab::gui {

/// The picture of one side's shared memory.
class MemoryPane {
 public:
  /// Fills the current window.
  void draw(const Theme& theme, replay::Player& player, std::size_t side, MemoryOptions& options);

  /// Where a byte's cell was last drawn on the screen.
  [[nodiscard]] std::optional<Box> box_of(std::int64_t byte, trace::Id origin = trace::no_id) const;

 private:
  struct Frame;

  void open_block(const Frame& frame);
  void draw_canvas(const Frame& frame);
  void update_plan(const Frame& frame, ImVec2 room);
  void handle_mouse(const Frame& frame);
  void draw_overlays(const Frame& frame) const;
  [[nodiscard]] std::optional<Box> box_in_plan(std::int64_t byte, trace::Id origin) const;
  [[nodiscard]] std::optional<Box> locate(const replay::Side& side, trace::SharedAddress address,
                                          unsigned width) const;

  // Each key stands above what is worked out from it.
  std::tuple<BlockKey, BlockKey, bool> block_key_;
  std::vector<replay::Region> regions_;
  std::vector<Title> titles_;
  std::vector<unsigned> characters_;
  std::string stale_origin_;

  std::tuple<float, float, float, int, replay::Colouring> plan_key_;
  MemoryPlan plan_;

  std::tuple<replay::Point, replay::Point, replay::Colouring, ThemeKind,
             std::vector<replay::ByteRange>>
      paint_key_;
  std::vector<LegendEntry> legend_;

  std::pair<float, float> scroll_key_;
  Tiles tiles_;

  std::optional<std::pair<std::size_t, std::int64_t>> hovered_;
  std::string hover_text_;

  std::optional<replay::ByteRange> selected_;
  std::optional<std::int64_t> reveal_;  ///< a byte to scroll to
  bool plan_stale_ = true;
  bool tiles_stale_ = true;
  ImVec2 origin_;  ///< of the picture, on the screen
  Box canvas_;
  Box strip_;
};

}  // namespace smemlab::gui

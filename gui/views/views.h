#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gui/theme/theme.h"
#include "scene/phase_line.h"
#include "scene/tracks.h"
#include "scene/views.h"

namespace smemlab::gui {

using scene::view_list;
using scene::ViewInfo;

/// All pictures of one window. Each call opens a child window that fills the space left in the
/// current one, and copes with a player that has no trace.
class Views {
 public:
  Views();

  /// One side's part of a view.
  void draw_side(std::string_view name, const Theme& theme, replay::Player& player,
                 std::size_t side);

  /// A lesson's timeline.
  void draw_phases(const Theme& theme, replay::Player& player);

  /// The transport, the choosers and a track for each side. Takes only `timeline_height`.
  void draw_timeline(const Theme& theme, replay::Player& player);
  [[nodiscard]] static float timeline_height(const Theme& theme);

  /// Throws an `Error` that lists the names if there is no such view.
  void draw(std::string_view name, const Theme& theme, replay::Player& player);

  /// For a lesson's screen: leaves out the memory's controls, and makes the smallest text as large
  /// as the rest.
  void set_plain(bool plain);

  /// Where the cell that holds a byte was last drawn, so that a test can click it.
  [[nodiscard]] std::optional<ImVec2> cell_centre(std::size_t side, std::int64_t offset) const;

  /// Is shown each picture that `draw_side` paints, so that a test can read it.
  std::function<void(const ViewInfo&, std::size_t side, const scene::Scene&)> watcher;

 private:
  [[nodiscard]] Theme theme_for(const ViewInfo& view, const Theme& theme) const;
  std::vector<std::unique_ptr<scene::View>> views_;  ///< in the order of `view_list`
  scene::Tracks tracks_;
  scene::PhaseLine phases_;
  bool plain_ = false;
  std::array<ImVec2, replay::Player::max_sides> memory_origins_;
};

}  // namespace smemlab::gui

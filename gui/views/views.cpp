#include "gui/views/views.h"

#include "gui/theme/widgets.h"
#include "gui/timeline/timeline.h"
#include "gui/views/mouse.h"
#include "gui/views/painter.h"
#include "presentation/figures.h"
#include "scene/views/memory/memory_view.h"

namespace smemlab::gui {
namespace {

/// Calls `draw` in a child window that never scrolls. A height of 0 takes what is left.
template <typename Draw>
void in_child(const char* id, float height, Draw&& draw) {
  constexpr auto flags = ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                         ImGuiWindowFlags_NoScrollWithMouse;
  if (ImGui::BeginChild(id, {0, height}, ImGuiChildFlags_None, flags)) draw();
  ImGui::EndChild();
}

/// Fills the space left in the current window, and gives that space's corner.
ImVec2 show_view(scene::View& view, const Theme& theme, replay::Player& player,
                 std::optional<std::size_t> only_side = std::nullopt,
                 const std::function<void(const scene::Scene&)>& watch = {}) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const scene::Scene scene =
      lay_out(view, player, theme, window_medium, {room.x, room.y}, only_side);
  paint(*ImGui::GetWindowDrawList(), scene.shapes, origin);
  if (watch) watch(scene);
  handle_mouse(theme, scene);
  return origin;
}

}  // namespace

Views::Views() {
  for (const ViewInfo& info : view_list()) views_.push_back(info.make());
}

Theme Views::theme_for(const ViewInfo& view, const Theme& theme) const {
  return theme.enlarged(plain_ ? presentation::enlargement_of(view) : 1);
}

void Views::draw_side(std::string_view name, const Theme& theme, replay::Player& player,
                      std::size_t side) {
  const ViewInfo& info = scene::view_named(name);
  in_child(info.title, 0, [&] {
    const std::size_t index = &info - view_list().data();
    const ImVec2 origin = show_view(*views_[index], theme_for(info, theme), player, side,
                                    [&](const scene::Scene& scene) {
                                      if (watcher) watcher(info, side, scene);
                                    });
    if (index == 0) memory_origins_[side] = origin;
  });
}

void Views::draw_phases(const Theme& theme, replay::Player& player) {
  if (player.size() != 0) in_child("phases", 0, [&] { show_view(phases_, theme, player); });
}

float Views::timeline_height(const Theme& theme) {
  return ImGui::GetFrameHeightWithSpacing() +
         (theme.px(scene::track_height) * replay::Player::max_sides);
}

void Views::draw_timeline(const Theme& theme, replay::Player& player) {
  // The controls act on the leader, which must be in sight and have a block.
  const auto usable = [&](std::size_t side) {
    return side < player.shown() && player.side(side).block() != nullptr;
  };
  if (!usable(player.leader()) && usable(1 - player.leader())) player.lead(1 - player.leader());
  in_child("timeline", timeline_height(theme), [&] {
    if (!usable(player.leader())) return placeholder(theme, "Nothing to play.");
    draw_transport(theme, player);
    show_view(tracks_, theme, player);
  });
}

void Views::draw(std::string_view name, const Theme& theme, replay::Player& player) {
  const ViewInfo& info = scene::view_named(name);
  in_child(info.title, 0, [&] {
    const std::size_t index = &info - view_list().data();
    const ImVec2 origin = show_view(*views_[index], theme_for(info, theme), player);
    if (index == 0) memory_origins_.fill(origin);
  });
}

void Views::set_plain(bool plain) {
  plain_ = plain;
  for (const auto& view : views_) view->set_plain(plain);
}

std::optional<ImVec2> Views::cell_centre(std::size_t side, std::int64_t offset) const {
  const auto box =
      static_cast<const scene::MemoryView&>(*views_.front()).pane_of(side).box_of(offset);
  if (!box) return std::nullopt;
  return ImVec2(memory_origins_[side].x + box->centre().x,
                memory_origins_[side].y + box->centre().y);
}

}  // namespace smemlab::gui

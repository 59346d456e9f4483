#include "gui/views/panes.h"

#include <algorithm>
#include <cmath>

#include "gui/views/wording.h"

namespace smemlab::gui {

void pane(const char* id, ImVec2 size, const std::function<void()>& draw, ImGuiWindowFlags flags) {
  if (ImGui::BeginChild(id, size, ImGuiChildFlags_None, flags | ImGuiWindowFlags_NoBackground)) {
    draw();
  }
  ImGui::EndChild();
}

void side_by_side(const Theme& theme, const replay::Player& player,
                  const std::function<void(std::size_t)>& draw) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float gap = theme.px(14);
  const float width = player.shown() == 1 ? room.x : std::floor((room.x - gap) / 2);
  for (std::size_t side = 0; side < player.shown(); ++side) {
    if (side > 0) {
      const float x = corner.x + width + (gap / 2);
      ImGui::GetWindowDrawList()->AddLine({x, corner.y}, {x, corner.y + room.y},
                                          theme.colours().border);
      ImGui::SameLine(0, gap);
    }
    pane(side == 0 ? "left" : "right", {width, 0}, [&] { draw(side); });
  }
}

void blocks_side_by_side(const Theme& theme, const replay::Player& player,
                         const std::function<void(std::size_t)>& draw) {
  side_by_side(theme, player, [&](std::size_t side) {
    if (player.side(side).block() != nullptr) return draw(side);
    placeholder(theme, no_block_text(player.side(side).trace()));
  });
}

void above_legend(const Theme& theme, std::span<const LegendEntry> entries,
                  const std::function<void()>& draw) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float below = legend_height(theme, entries, room.x) + ImGui::GetStyle().ItemSpacing.y;
  pane("above legend", {0, std::max(room.y - below - 1, 1.0F)}, draw);
  legend(theme, entries);
}

std::string side_name(const replay::Player& player, std::size_t side) {
  const std::string& stage = player.side(side).trace().label;
  if (!stage.empty() || player.size() == 1) return stage;
  return side == 0 ? "left" : "right";
}

void side_heading(const Theme& theme, const replay::Player& player, std::size_t side) {
  const std::string name = side_name(player, side);
  if (name.empty()) return;
  const FontScope font(theme.fonts().bold);
  elided_label(name, ImGui::GetContentRegionAvail().x / 3);
  ImGui::SameLine(0, theme.px(10));
}

}  // namespace smemlab::gui

#include "gui/views/mouse.h"

#include <ranges>

#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"

namespace smemlab::gui {
namespace {

using scene::Point;
using scene::Target;

/// True if something was chosen.
bool draw_menu(const Target& target, ImVec2 corner) {
  if (!ImGui::IsPopupOpen(target.name.c_str())) return false;
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSizeConstraints({target.box.width(), 0},
                                      {FLT_MAX, 14 * ImGui::GetFontSize()});
  if (!ImGui::BeginPopup(target.name.c_str())) return false;
  std::optional<std::size_t> chosen;
  for (std::size_t index = 0; index < target.choices.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    if (selectable(target.choices[index], index == target.chosen)) chosen = index;
    mark(target.name + "/" + target.choices[index]);
    ImGui::PopID();
  }
  ImGui::EndPopup();
  if (chosen) target.choose(*chosen);
  return chosen.has_value();
}

/// At most one thing, since each may change what the targets refer to.
void act(const scene::Scene& scene, Point at, Point pressed_at, bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >
                       io.MouseDragThreshold * io.MouseDragThreshold;
  if (ImGui::IsItemActive() && dragged) {
    if (const Target* target = scene.target_with(&Target::drag, pressed_at))
      target->drag(at, {io.MouseDelta.x, io.MouseDelta.y});
  } else if (!hovered) {
    return;
  } else if (ImGui::IsItemDeactivated() &&
             (!dragged || scene.target_with(&Target::drag, pressed_at) == nullptr)) {
    if (const Target* menu = scene.target_with(&Target::choose, at))
      return ImGui::OpenPopup(menu->name.c_str());
    const Target* target = scene.target_with(&Target::click, at);
    if (target != nullptr && target->box.contains(pressed_at)) target->click(at);
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    if (const Target* target = scene.target_with(&Target::double_click, at))
      target->double_click(at);
  } else if (io.KeyCtrl && io.MouseWheel != 0) {
    if (const Target* target = scene.target_with(&Target::zoom, at))
      target->zoom(at, io.MouseWheel);
  } else if (io.MouseWheel != 0 || io.MouseWheelH != 0) {
    const Point turned =
        io.KeyShift ? Point{io.MouseWheel, 0} : Point{io.MouseWheelH, io.MouseWheel};
    if (const Target* target = scene.target_with(&Target::wheel, at)) target->wheel(at, turned);
  }
}

}  // namespace

void handle_mouse(const Theme& theme, const scene::Scene& scene) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const auto on_screen = [&](Point point) {
    return ImVec2(origin.x + point.x, origin.y + point.y);
  };
  const auto in_scene = [&](ImVec2 point) { return Point{point.x - origin.x, point.y - origin.y}; };
  for (const Target& target : scene.targets) {
    if (!target.name.empty())
      mark(target.name, on_screen(target.box.min), on_screen(target.box.max));
  }
  bool chosen = false;
  for (const Target& target : scene.targets) {
    if (target.choose && !chosen)
      chosen = draw_menu(target, on_screen({target.box.min.x, target.box.max.y}));
  }
  ImGui::InvisibleButton("scene", {scene.size.x, scene.size.y});
  if (chosen) return;
  const Point at = in_scene(ImGui::GetMousePos());
  const bool hovered = ImGui::IsItemHovered();
  const Target* tipped =
      hovered && !ImGui::IsItemActive() ? scene.target_with(&Target::tip, at) : nullptr;
  if (const Target* lit = hovered ? scene.target_with(&Target::lights_up, at) : nullptr) {
    ImGui::GetWindowDrawList()->AddRectFilled(on_screen(lit->box.min), on_screen(lit->box.max),
                                              with_alpha(theme.colours().accent, 0.15F),
                                              theme.px(3));
  }
  const std::string tip = tipped != nullptr ? tipped->tip(at) : "";
  act(scene, at, in_scene(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]), hovered);
  show_tooltip(tip);
}

}  // namespace smemlab::gui

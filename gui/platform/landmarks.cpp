#include "gui/platform/landmarks.h"

#include <imgui_internal.h>

namespace smemlab::gui {

void Landmarks::begin_frame() {
  areas_.clear();
  ImGui::GetCurrentContext()->TestEngine = this;
}

std::optional<Landmarks::Area> Landmarks::find(std::string_view name) const {
  const auto found = areas_.find(name);
  if (found == areas_.end()) return std::nullopt;
  return found->second;
}

void mark(std::string_view name, ImVec2 min, ImVec2 max, std::string_view text) {
  auto* landmarks = static_cast<Landmarks*>(ImGui::GetCurrentContext()->TestEngine);
  const ImGuiWindow* pane = ImGui::GetCurrentWindowRead();
  if (landmarks == nullptr || pane->SkipItems || pane->Hidden) return;
  ImRect visible = pane->ClipRect;
  visible.Expand(1);
  landmarks->areas_[std::string(name)] = {min, max, !visible.Contains(ImRect(min, max)),
                                          visible.GetCenter(), std::string(text)};
}

void mark(std::string_view name) { mark(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax()); }

}  // namespace smemlab::gui

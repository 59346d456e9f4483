#include "gui/views/memory/controls.h"

#include <algorithm>
#include <array>

#include "gui/theme/widgets.h"

namespace smemlab::gui {
namespace {

using replay::Colouring;

constexpr std::array<const char*, replay::colouring_names.size()> colouring_titles = {
    "Value", "Last writer", "Write count", "Read count", "Bank", "Difference"};

constexpr float chooser_width = 96;

void draw_choosers(const Theme& theme, Colouring& colouring, MemoryOptions& options,
                   bool can_zoom_in) {
  ImGui::SameLine(0, theme.px(4));
  if (begin_combo("##colouring", colouring_titles[static_cast<std::size_t>(colouring)],
                  theme.px(chooser_width))) {
    for (std::size_t i = 0; i < colouring_titles.size(); ++i) {
      if (ImGui::Selectable(colouring_titles[i], colouring == static_cast<Colouring>(i))) {
        colouring = static_cast<Colouring>(i);
      }
    }
    ImGui::Separator();
    ImGui::Checkbox("Raw bytes", &options.raw);
    ImGui::EndCombo();
  }
  tooltip("What the cells' colours and numbers show");
  const auto zoom_button = [&](Icon icon, const char* tip, bool enabled, int change) {
    ImGui::SameLine(0, theme.px(3));
    ImGui::BeginDisabled(!enabled);
    if (icon_button(icon, tip)) options.zoom += change;
    ImGui::EndDisabled();
  };
  zoom_button(Icon::minus, "Zoom out (Ctrl+wheel)", options.zoom > 0, -1);
  zoom_button(Icon::plus, "Zoom in (Ctrl+wheel)", can_zoom_in, 1);
}

}  // namespace

Box draw_memory_controls(const Theme& theme, Colouring& colouring, MemoryOptions& options,
                         bool can_zoom_in) {
  const FontScope font(theme.fonts().text, small_size);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {theme.px(5), theme.px(2)});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const float controls = options.plain ? 0 : theme.px(chooser_width + 10) + (2 * height);
  const float width = std::max(ImGui::GetContentRegionAvail().x - controls, theme.px(40));
  ImGui::Dummy({width, height});
  if (!options.plain) draw_choosers(theme, colouring, options, can_zoom_in);
  ImGui::PopStyleVar();
  return {corner, {corner.x + width - theme.px(4), corner.y + height}};
}

}  // namespace smemlab::gui

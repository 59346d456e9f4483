#include "gui/panels/controls.h"

#include <algorithm>
#include <cmath>

#include "gui/platform/landmarks.h"

namespace smemlab::gui {

bool button(const Theme& theme, const std::string& text, const ButtonLook& look) {
  const Palette& colours = theme.colours();
  if (look.primary) {
    ImGui::PushStyleColor(ImGuiCol_Button, colours.accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, mix(colours.accent, colours.text, 0.15F));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, mix(colours.accent, colours.text, 0.3F));
    ImGui::PushStyleColor(ImGuiCol_Text, ink_on(colours.accent));
  }
  const float width = look.width > 0 ? look.width : button_width(text);
  ImGui::BeginDisabled(!look.obstacle.empty());
  ImGui::PushID(text.c_str());
  const bool pressed = ImGui::Button("", {width, 0});
  ImGui::PopID();
  const ImVec2 corner = ImGui::GetItemRectMin();
  draw_text({corner.x + (width / 2), corner.y + (ImGui::GetFrameHeight() / 2)}, {0.5F, 0.5F},
            elide(text, width - theme.px(4)), ImGui::GetColorU32(ImGuiCol_Text));
  ImGui::EndDisabled();
  if (look.primary) ImGui::PopStyleColor(4);
  mark(text);
  tooltip(look.obstacle.empty() ? look.tip : look.obstacle);
  return pressed;
}

bool link(const Theme& theme, const std::string& text, std::string_view tip) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, theme.colours().accent);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
  const bool pressed = button(theme, text);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  tooltip(tip);
  return pressed;
}

float button_width(std::string_view text) {
  return text_width(text) + (2 * ImGui::GetStyle().FramePadding.x);
}

bool tab(const Theme& theme, const std::string& title, bool chosen, std::string_view tip) {
  const Palette& colours = theme.colours();
  const FontScope font(chosen ? theme.fonts().bold : theme.fonts().text);
  const float width = [&] {
    const FontScope widest(theme.fonts().bold);
    return button_width(title);
  }();
  const bool pressed = ImGui::InvisibleButton(title.c_str(), {width, ImGui::GetFrameHeight()});
  tooltip(tip);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  if (chosen || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled({min.x, max.y - theme.px(2)}, max,
                                              chosen ? colours.accent : colours.border);
  }
  draw_text({(min.x + max.x) / 2, ((min.y + max.y) / 2) - theme.px(1)}, {0.5F, 0.5F}, title,
            chosen ? colours.text : colours.muted);
  return pressed;
}

void emphasis_button(Focus& focus, Emphasis row, const char* tip) {
  const bool large = focus.emphasis == row;
  if (icon_button(large ? Icon::shrink : Icon::enlarge, tip)) {
    focus.emphasis = large ? Emphasis::memory : row;
  }
}

bool choice(const std::string& text, bool selected) {
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));  // Two rows may have one text.
  const bool pressed = selectable(text, selected);
  ImGui::PopID();
  mark(text);
  return pressed;
}

ImU32 colour_of(const Palette& colours, presentation::Tone tone) {
  const std::array by_tone{colours.muted, colours.good, colours.warning, colours.error};
  return by_tone.at(static_cast<std::size_t>(tone));
}

void pill(const Theme& theme, std::string_view text, ImU32 colour) {
  ImGui::Dummy({pill_width(theme, text), ImGui::GetFrameHeight()});
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled(min, max, colour, ImGui::GetFrameHeight() / 2);
  const FontScope font(theme.fonts().bold);
  draw_text({(min.x + max.x) / 2, (min.y + max.y) / 2}, {0.5F, 0.5F}, text, ink_on(colour));
}

float pill_width(const Theme& theme, std::string_view text) {
  const FontScope font(theme.fonts().bold);
  return std::ceil(text_width(text) + ImGui::GetFrameHeight());
}

void callout(const Theme& theme, const char* id, ImU32 colour,
             const std::function<void()>& contents) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, mix(theme.colours().panel, colour, 0.1F));
  ImGui::PushStyleColor(ImGuiCol_Border, mix(theme.colours().panel, colour, 0.5F));
  ImGui::BeginChild(
      id, {0, 0},
      ImGuiChildFlags_Borders | ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize,
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor(2);
  contents();
  ImGui::EndChild();
}

void progress_bar(const Theme& theme, const Progress& progress, float width) {
  const Palette& colours = theme.colours();
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, mix(colours.control, colours.accent, 0.35F));
  // A negative fraction makes ImGui's bar sweep.
  const double fraction = progress.fraction.value_or(-0.4 * ImGui::GetTime());
  ImGui::ProgressBar(static_cast<float>(fraction), {std::max(width, 1.0F), 0}, "");
  ImGui::PopStyleColor();
  const ImVec2 corner = ImGui::GetItemRectMin();
  const std::string text = progress.activity.empty() ? "running" : progress.activity;
  draw_text({corner.x + theme.px(6), corner.y + (ImGui::GetFrameHeight() / 2)}, {0, 0.5F},
            elide(text, width - theme.px(12)), colours.text);
}

void align_right(float width) {
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - width;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor(std::max(spare, 0.0F)));
}

void heading(const Theme& theme, std::string_view text, float size) {
  const FontScope font(theme.fonts().bold, size);
  wrapped_label(text);
}

void section(const Theme& theme, std::string_view title) {
  ImGui::Spacing();
  const FontScope font(theme.fonts().bold, small_size);
  label(title, theme.colours().muted);
}

void scrolling(const char* id, float reserved, const std::function<void()>& contents) {
  const float height = std::max(ImGui::GetContentRegionAvail().y - reserved, 1.0F);
  if (ImGui::BeginChild(id, {0, height}, ImGuiChildFlags_None, ImGuiWindowFlags_NoBackground)) {
    contents();
  }
  ImGui::EndChild();
}

}  // namespace smemlab::gui

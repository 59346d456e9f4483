#include "gui/theme/widgets.h"

#include <algorithm>
#include <cmath>

#include "gui/views/painter.h"

namespace smemlab::gui {
namespace {

constexpr std::string_view ellipsis = "\u2026";

/// ImGui reads up to a terminator when it is given a null end.
const char* begin_of(std::string_view text) { return text.empty() ? "" : text.data(); }
const char* end_of(std::string_view text) { return begin_of(text) + text.size(); }

}  // namespace

void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, float size, ImU32 colour) {
  scene::Shapes shapes;
  add_icon(shapes, icon, {}, size, colour);
  paint(list, shapes, centre);
}

void label(std::string_view text, ImU32 colour) {
  if (colour != 0) ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(begin_of(text), end_of(text));
  if (colour != 0) ImGui::PopStyleColor();
}

void wrapped_label(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void elided_label(std::string_view text, float width, ImU32 colour) {
  const std::string shown = elide(text, width);
  label(shown, colour);
  if (shown != text) tooltip(text);
}

float text_width(std::string_view text) {
  return ImGui::CalcTextSize(begin_of(text), end_of(text)).x;
}

std::string elide(std::string_view text, float width) {
  if (text_width(text) <= std::ceil(width)) return std::string(text);
  const float room = width - text_width(ellipsis);
  if (room < 0) return {};
  const char* rest = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, begin_of(text), end_of(text),
                                  &rest);
  return std::string(begin_of(text), rest).append(ellipsis);
}

void draw_text(ImVec2 at, ImVec2 pivot, std::string_view text, ImU32 colour) {
  const float width = pivot.x == 0 ? 0 : text_width(text);
  const ImVec2 corner{std::round(at.x - (width * pivot.x)),
                      std::round(at.y - (ImGui::GetFontSize() * pivot.y))};
  ImGui::GetWindowDrawList()->AddText(corner, colour, begin_of(text), end_of(text));
}

void tooltip(std::string_view text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNone | ImGuiHoveredFlags_AllowWhenDisabled)) {
    show_tooltip(text);
  }
}

void show_tooltip(std::string_view text) {
  if (text.empty() || !ImGui::BeginTooltip()) return;
  {
    const FontScope font(ImGui::GetIO().FontDefault, text_size);
    constexpr std::size_t most_bytes = 700;
    const std::size_t end = text.size() > most_bytes ? text.rfind(' ', most_bytes) : text.npos;
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 28);
    label(end == text.npos ? std::string(text) : std::string(text.substr(0, end)) + " \u2026");
    ImGui::PopTextWrapPos();
  }
  ImGui::EndTooltip();
}

void placeholder(const Theme& theme, std::string_view text) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float wrap = std::max(room.x - theme.px(24), theme.px(40));
  const ImVec2 size = ImGui::CalcTextSize(begin_of(text), end_of(text), false, wrap);
  const ImVec2 corner{ImGui::GetCursorPosX() + std::max(0.0F, std::floor((room.x - size.x) / 2)),
                      ImGui::GetCursorPosY() + std::max(0.0F, std::floor((room.y - size.y) / 2))};
  ImGui::SetCursorPos(corner);
  ImGui::PushTextWrapPos(corner.x + wrap);
  label(text, theme.colours().muted);
  ImGui::PopTextWrapPos();
}

void icon_label(Icon icon, ImU32 colour) {
  // An empty label takes the line's baseline, which a dummy item would not.
  label("");
  const float size = ImGui::GetFontSize();
  const ImVec2 corner = ImGui::GetItemRectMin();
  ImGui::SameLine(0, 0);
  ImGui::Dummy({size, size});
  draw_icon(*ImGui::GetWindowDrawList(), icon, {corner.x + (size / 2), corner.y + (size / 2)},
            size * 0.85F, colour);
}

bool icon_button(Icon icon, const char* tip) {
  const float size = ImGui::GetFrameHeight();
  ImGui::PushID(tip);
  const bool pressed = ImGui::Button("", {size, size});
  ImGui::PopID();
  const ImVec2 corner = ImGui::GetItemRectMin();
  draw_icon(*ImGui::GetWindowDrawList(), icon, {corner.x + (size / 2), corner.y + (size / 2)},
            size * 0.56F, ImGui::GetColorU32(ImGuiCol_Text));
  tooltip(tip);
  return pressed;
}

bool selectable(std::string_view text, bool selected) {
  const bool pressed = ImGui::Selectable("##row", selected);
  ImGui::SameLine(0, 0);
  label(text);
  return pressed;
}

bool begin_combo(const char* id, std::string_view preview, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const std::string shown = elide(preview, width - ImGui::GetFrameHeight() - padding.x);
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImGui::SetNextItemWidth(width);
  const bool open = ImGui::BeginCombo(id, nullptr, ImGuiComboFlags_HeightLarge);
  list->AddText({corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                shown.c_str());
  return open;
}

}  // namespace smemlab::gui

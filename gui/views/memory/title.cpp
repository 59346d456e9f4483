#include "gui/views/memory/title.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gui/theme/widgets.h"
#include "gui/views/memory/plan.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"
#include "replay/layout.h"

namespace smemlab::gui {
namespace {

using replay::Region;

constexpr float title_gap = 7;

/// The earliest access through a region that falls too far outside it to have a cell, or null.
const replay::Stray* first_far_stray(const replay::Side& side, const Region& region) {
  const replay::Stray* far = nullptr;
  for (const replay::Stray& stray : side.index().strays()) {
    if (stray.misaligned || region.range().overlaps(stray.range())) continue;
    if (far != nullptr && far->first < stray.first) continue;
    const Region* near = side.layout().region_near(stray.address);
    if (near != nullptr && near->name == region.name) far = &stray;
  }
  return far;
}

}  // namespace

Title::Title(const replay::Side& side, const Region& region)
    : name(region.name), detail(region.type_name) {
  const std::int64_t place = region.offset - region.bounds.offset;
  if (region.carved) detail += fmt::format(" at {}", place);
  if (region.bounds.size == 0) {
    warning = "no dynamic size";
  } else if (place >= region.bounds.size) {
    warning = "outside";
  } else if (!region.aliases.empty() && side.trace().has(trace::FindingKind::aliased_arrays)) {
    warning = fmt::format("same address as {}", fmt::join(region.aliases, ", "));
  }
  const replay::Stray* far = first_far_stray(side, region);
  if (far == nullptr || !warning.empty()) return;
  const replay::ByteRange bytes = far->range();
  const bool before = bytes.offset < region.bounds.offset;
  warning = fmt::format(
      "{} is {} {}", region.name_of(side.program(), bytes),
      size_text(before ? region.bounds.offset - bytes.offset : bytes.end() - region.bounds.end()),
      before ? "before it" : "past it");
  warn_from = far->first;
}

float Title::width(const Theme& theme) const {
  const FontScope code(theme.fonts().code, title_size);
  const float name_width = text_width(name) + theme.px(title_gap);
  const FontScope small(theme.fonts().code, small_size);
  const float width = name_width + text_width(detail);
  const FontScope bold(theme.fonts().bold, small_size);
  return warning.empty() ? width : width + text_width(warning) + theme.px(title_gap + title_size);
}

void Title::draw(const Theme& theme, Box box, replay::Point now) const {
  const Palette& colours = theme.colours();
  ImVec2 at{box.min.x, box.centre().y};
  const auto put = [&](std::string_view text, ImFont* font, float size, ImU32 colour) {
    const FontScope scope(font, size);
    draw_text(at, {0, 0.5F}, elide(text, box.max.x - at.x + 1), colour);
    at.x += text_width(text) + theme.px(title_gap);
  };
  // Arrows pass behind the words.
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, {box.max.x, box.max.y - theme.px(2)},
                                            with_alpha(colours.panel, 0.8F));
  put(name, theme.fonts().code_bold, title_size, colours.text);
  put(detail, theme.fonts().code, small_size, colours.muted);
  if (warning.empty() || now < warn_from || at.x + theme.px(title_size) > box.max.x) return;
  draw_icon(*ImGui::GetWindowDrawList(), Icon::error, {at.x + theme.px(6), at.y}, theme.px(11),
            colours.error);
  at.x += theme.px(title_size);
  put(warning, theme.fonts().bold, small_size, colours.error);
}

}  // namespace smemlab::gui

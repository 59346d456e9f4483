#include "scene/views/memory/title.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/block_index.h"
#include "replay/layout.h"
#include "scene/canvas.h"
#include "scene/views/memory/plan.h"
#include "scene/wording.h"

namespace smemlab::scene {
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
  } else if (!region.aliases.empty() && side.trace().has(model::FindingKind::aliased_arrays)) {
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

float Title::width(Canvas& canvas) const {
  const FontScope code(canvas, Font::code, title_size);
  const float name_width = canvas.text_width(name) + canvas.px(title_gap);
  const FontScope small(canvas, Font::code, small_size);
  const float width = name_width + canvas.text_width(detail);
  const FontScope bold(canvas, Font::bold, small_size);
  return warning.empty() ? width
                         : width + canvas.text_width(warning) + canvas.px(title_gap + title_size);
}

void Title::add(Canvas& canvas, Box box, replay::Point now) const {
  const Palette& colours = canvas.colours();
  Point at{box.min.x, box.centre().y};
  const auto put = [&](std::string_view text, Font font, float size, Colour colour) {
    const FontScope scope(canvas, font, size);
    canvas.text(at, {0, 0.5F}, canvas.elide(text, box.max.x - at.x + 1), colour);
    at.x += canvas.text_width(text) + canvas.px(title_gap);
  };
  // Arrows pass behind the words.
  canvas.fill(box.min, {box.max.x, box.max.y - canvas.px(2)}, with_alpha(colours.panel, 0.8F));
  put(name, Font::code_bold, title_size, colours.text);
  put(detail, Font::code, small_size, colours.muted);
  if (warning.empty() || now < warn_from || at.x + canvas.px(title_size) > box.max.x) return;
  canvas.icon(Icon::error, {at.x + canvas.px(6), at.y}, canvas.px(11), colours.error);
  at.x += canvas.px(title_size);
  put(warning, Font::bold, small_size, colours.error);
}

}  // namespace smemlab::scene

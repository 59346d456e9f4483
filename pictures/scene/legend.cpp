#include "scene/legend.h"

#include <algorithm>
#include <cmath>

namespace smemlab::scene {
namespace {

using Mark = LegendEntry::Mark;

constexpr int ramp_steps = 12;

void add_mark(Canvas& canvas, const LegendEntry& entry, Point min, Point max) {
  const Palette& colours = canvas.colours();
  const Point centre{(min.x + max.x) / 2, (min.y + max.y) / 2};
  switch (entry.mark) {
    case Mark::fill:
      return canvas.fill(min, max, entry.colour);
    case Mark::hatched:
      canvas.fill(min, max, colours.unwritten);
      canvas.hatch(min, max, entry.colour, canvas.px(4));
      return canvas.outline(min, max, entry.colour);
    case Mark::outline:
      return canvas.outline(min, max, entry.colour, 0, canvas.px(2));
    case Mark::dashed:
      return canvas.dashed_rect(min, max, entry.colour, canvas.px(3));
    case Mark::corner:
      canvas.fill(min, max, mix(colours.panel, entry.colour, 0.3F));
      return canvas.corner(min, max, entry.colour, canvas.px(7));
    case Mark::dot:
      return canvas.disc(centre, canvas.px(3), entry.colour);
    case Mark::bar:
      return canvas.fill({centre.x - canvas.px(1), min.y}, {centre.x + canvas.px(1), max.y},
                         entry.colour);
    case Mark::arrow:
      return canvas.arrow({min.x, centre.y}, {max.x, centre.y}, entry.colour, canvas.px(1.5F));
    case Mark::ramp:
      for (int step = 0; step < ramp_steps; ++step) {
        const float part = static_cast<float>(step) / ramp_steps;
        canvas.fill({std::round(std::lerp(min.x, max.x, part)), min.y}, max, canvas.ramp(part));
      }
  }
}

/// Calls `place(entry, corner, mark_width)` for each entry, and returns the height of them all.
template <typename Place>
float flow(Canvas& canvas, std::span<const LegendEntry> entries, float width, Place&& place) {
  const float line = canvas.font_size() + canvas.px(2);
  Point at;
  for (const LegendEntry& entry : entries) {
    const bool ramp = entry.mark == Mark::ramp;
    const float mark = canvas.px(ramp ? 34 : 13);
    const float size = mark + canvas.text_width(entry.text) + canvas.text_width(entry.high) +
                       canvas.px(ramp ? 8 : 4);
    if (at.x > 0 && at.x + size > width) at = {0, at.y + line};
    place(entry, at, mark);
    at.x += size + canvas.px(10);
  }
  return entries.empty() ? 0 : at.y + line;
}

}  // namespace

void add_legend(Canvas& canvas, std::span<const LegendEntry> entries, Box& box) {
  if (canvas.on_grid()) return;
  const FontScope font(canvas, Font::text, small_size);
  const float width = box.width();
  const Point origin =
      box.take_bottom(flow(canvas, entries, width, [](const LegendEntry&, Point, float) {})).min;
  box.take_bottom(canvas.px(3));
  const Colour ink = canvas.colours().muted;
  flow(canvas, entries, width, [&](const LegendEntry& entry, Point at, float mark) {
    const bool ramp = entry.mark == Mark::ramp;
    const float middle = std::round(origin.y + at.y + (canvas.font_size() / 2) + canvas.px(1));
    float left = std::round(origin.x + at.x);
    if (ramp) {
      canvas.text({left, middle}, {0, 0.5F}, entry.text, ink);
      left += canvas.text_width(entry.text) + canvas.px(4);
    }
    add_mark(canvas, entry, {left, middle - canvas.px(5)}, {left + mark, middle + canvas.px(5)});
    left += mark + canvas.px(4);
    canvas.text({left, middle}, {0, 0.5F},
                canvas.elide(ramp ? entry.high : entry.text, origin.x + width - left), ink);
  });
}

}  // namespace smemlab::scene

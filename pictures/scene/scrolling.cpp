#include "scene/scrolling.h"

namespace smemlab::scene {
namespace {

/// `hidden` is how much of the content is out of sight along the axis.
void add_scroll_bar(Canvas& canvas, Box track, float Point::* axis, double& offset, double hidden) {
  const float length = track.size().*axis;
  const float thumb = std::min(
      length, std::max(canvas.px(18), static_cast<float>(length * length / (length + hidden))));
  const float travel = std::max(length - thumb, 1.0F);
  Box shown = track.inset(canvas.px(2));
  shown.min.*axis = track.min.*axis + static_cast<float>(travel * offset / hidden);
  shown.max.*axis = shown.min.*axis + thumb;
  canvas.fill(shown.min, shown.max, canvas.colours().border, canvas.px(3));
  const auto go = [&offset, axis, hidden, travel, start = track.min.*axis + (thumb / 2)](Point at) {
    offset = hidden * (at.*axis - start) / travel;
  };
  canvas.target(
      {.box = track, .click = go, .drag = [go](Point at, Point) { go(at); }, .lights_up = true});
}

}  // namespace

void add_scrolled(Canvas& canvas, Box box, Scroll& scroll, double width, double height,
                  const std::function<void(Box)>& add) {
  const float bar = canvas.on_grid() ? 0 : std::round(canvas.px(scroll_bar_size));
  const bool wide = width > box.width() + 1;
  const Box below = box.take_bottom(wide ? bar : 0);
  const bool tall = height > box.height() + 1;
  const Box beside = box.take_right(tall ? bar : 0);
  const double hidden_x = wide ? width - box.width() : 0;
  const double hidden_y = tall ? height - box.height() : 0;
  scroll = {std::round(std::clamp(scroll.x, 0.0, hidden_x)),
            std::round(std::clamp(scroll.y, 0.0, hidden_y))};
  canvas.note_overflow({static_cast<float>(hidden_x), static_cast<float>(hidden_y)});
  if (wide || tall) {
    const float step = std::min(canvas.px(5 * text_size), box.height() * 2 / 3);
    canvas.target({.box = box, .wheel = [&scroll, step](Point, Point turned) {
                     scroll = {scroll.x - (turned.x * step), scroll.y - (turned.y * step)};
                   }});
  }
  canvas.clipped(box, [&] { add(box); });
  if (wide) add_scroll_bar(canvas, below, &Point::x, scroll.x, hidden_x);
  if (tall) add_scroll_bar(canvas, beside, &Point::y, scroll.y, hidden_y);
}

void add_rows(Canvas& canvas, Box box, Scroll& scroll, std::size_t count, float row_height,
              const std::function<void(std::size_t, Box)>& add, double width) {
  const double pitch = row_height;
  add_scrolled(canvas, box, scroll, width, pitch * static_cast<double>(count), [&](Box visible) {
    for (auto row = static_cast<std::size_t>(scroll.y / pitch); row < count; ++row) {
      const auto top =
          static_cast<float>(visible.min.y + (pitch * static_cast<double>(row)) - scroll.y);
      if (top >= visible.max.y) break;
      add(row,
          {{static_cast<float>(visible.min.x - scroll.x), top}, {visible.max.x, top + row_height}});
    }
  });
}

}  // namespace smemlab::scene

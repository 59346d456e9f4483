#include "scene/canvas.h"

#include <utility>

#include "support/text.h"

namespace smemlab::scene {

Canvas::Canvas(const Theme& theme, const Medium& medium, Point size)
    : Theme(theme),
      medium_(medium),
      scene_{size},
      clip_{{}, size},
      font_size_(std::round(px(text_size))) {}

void Canvas::fill(Point min, Point max, Colour colour, float rounding) {
  if (alpha_of(colour) != 0 && max.x > min.x && max.y > min.y)
    add(Rectangle{{min, max}, colour, rounding});
}

void Canvas::outline(Point min, Point max, Colour colour, float rounding, float thickness) {
  add(Rectangle{{min, max}, colour, rounding, thickness});
}

// Through the middles of pixels, so that a thin line is sharp.
void Canvas::line(Point from, Point to, Colour colour, float thickness) {
  add(Path{{{from.x + 0.5F, from.y + 0.5F}, {to.x + 0.5F, to.y + 0.5F}}, colour, thickness});
}

void Canvas::curve(Point from, Point control, Point to, Colour colour, float thickness) {
  constexpr int pieces = 8;
  Path path{std::vector<Point>(pieces + 1), colour, thickness};
  for (int piece = 0; piece <= pieces; ++piece) {
    const float part = static_cast<float>(piece) / pieces;
    const float rest = 1 - part;
    const auto along = [&](float Point::* axis) {
      return (rest * rest * from.*axis) + (2 * rest * part * control.*axis) +
             (part * part * to.*axis);
    };
    path.points[piece] = {along(&Point::x), along(&Point::y)};
  }
  add(std::move(path));
}

void Canvas::dashed_rect(Point min, Point max, Colour colour, float dash) {
  const float thickness = std::max(1.0F, std::floor(dash / 3));
  Fills fills;
  const auto dashes = [&](float from, float to, auto&& make) {
    for (int i = 0; from + (static_cast<float>(i) * 2 * dash) < to; ++i) {
      const float start = from + (static_cast<float>(i) * 2 * dash);
      make(start, std::min(start + dash, to));
    }
  };
  dashes(min.x, max.x, [&](float left, float right) {
    fills.add({{left, min.y}, {right, min.y + thickness}}, colour);
    fills.add({{left, max.y - thickness}, {right, max.y}}, colour);
  });
  dashes(min.y, max.y, [&](float top, float bottom) {
    fills.add({{min.x, top}, {min.x + thickness, bottom}}, colour);
    fills.add({{max.x - thickness, top}, {max.x, bottom}}, colour);
  });
  add(std::move(fills));
}

void Canvas::corner(Point min, Point max, Colour colour, float size) {
  triangle({max.x - size, min.y}, {max.x, min.y}, {max.x, min.y + size}, colour);
}

void Canvas::arrow(Point from, Point to, Colour colour, float thickness) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return;
  const float head = std::min(length, 3 + (thickness * 3)) / length;
  const Point along{(to.x - from.x) * head, (to.y - from.y) * head};
  const Point neck{to.x - along.x, to.y - along.y};
  add(Path{{from, neck}, colour, thickness});
  triangle(to, {neck.x - (along.y * 0.45F), neck.y + (along.x * 0.45F)},
           {neck.x + (along.y * 0.45F), neck.y - (along.x * 0.45F)}, colour);
}

float Canvas::text_width(std::string_view text) const {
  return text.empty() ? 0 : medium_.text_width(text, font_, font_size_);
}

std::string Canvas::elide(std::string_view text, float width) const {
  constexpr std::string_view ellipsis = "\u2026";
  if (text_width(text) <= std::ceil(width)) return std::string(text);
  const float room = width - text_width(ellipsis);
  if (room < 0) return {};
  std::size_t fitting = 0;
  for (std::size_t step = std::bit_floor(text.size()); step > 0; step /= 2) {
    if (fitting + step < text.size() && text_width(text.substr(0, fitting + step)) <= room)
      fitting += step;
  }
  while (fitting > 0 && continues_character(text[fitting])) --fitting;
  return std::string(text.substr(0, fitting)).append(ellipsis);
}

Text& Canvas::text(Point at, Point pivot, std::string_view text, Colour colour) {
  const Point size{text_width(text), font_size()};
  const Point corner{std::round(at.x - (size.x * pivot.x)), std::round(at.y - (size.y * pivot.y))};
  add(Text{Box{{}, size}.moved(corner), std::string(text), colour, font_, pivot.x});
  return std::get<Text>(shapes_->back());
}

Box Canvas::label(Box& line, std::string_view text, Colour colour) {
  const std::string shown = elide(text, line.width());
  const Box part = line.take_left(text_width(shown));
  if (text.empty()) return part;
  this->text({part.min.x, part.centre().y}, {0, 0.5F}, shown, colour);
  if (shown != text) tip(part, std::string(text));
  line.take_left(on_grid() ? medium_.character.x : px(8));
  return part;
}

std::vector<std::string_view> Canvas::wrapped(std::string_view text, float width) const {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = std::min(text.find(' ', 1), text.size());
    while (end < text.size()) {
      const std::size_t next = std::min(text.find(' ', end + 1), text.size());
      if (text_width(text.substr(0, next)) > width) break;
      end = next;
    }
    lines.push_back(text.substr(0, end));
    text = trim(text.substr(end));
  }
  return lines;
}

void Canvas::remark(Box box, std::string_view text) {
  const std::vector<std::string_view> lines = wrapped(text, box.width());
  float top = box.centre().y - (font_size() * static_cast<float>(lines.size()) / 2);
  for (const std::string_view line : lines) {
    this->text({box.centre().x, top}, {0.5F, 0}, elide(line, box.width()), colours().muted);
    top += font_size();
  }
}

std::shared_ptr<const Shapes> Canvas::collect(const std::function<void()>& make) {
  const auto collected = std::make_shared<Shapes>();
  Shapes* const outer = std::exchange(shapes_, collected.get());
  make();
  shapes_ = outer;
  return collected;
}

void Canvas::place(std::shared_ptr<const Shapes> shapes, Point offset) {
  add(Group{std::move(shapes), offset, clip_});
}

void Canvas::clipped(Box box, const std::function<void()>& make) {
  const Box outer = std::exchange(clip_, box.within(clip_));
  place(collect(make));
  clip_ = outer;
}

void Canvas::target(Target target) {
  target.box = target.box.within(clip_);
  if (target.box.width() > 0 && target.box.height() > 0) {
    scene_.targets.push_back(std::move(target));
  }
}

void Canvas::tip(Box box, std::string text) {
  target({.box = box, .tip = [text = std::move(text)](Point) { return text; }});
}

void Canvas::note_overflow(Point more) {
  scene_.overflow = {std::max(scene_.overflow.x, more.x), std::max(scene_.overflow.y, more.y)};
}

FontScope::FontScope(Canvas& canvas, Font font, float size)
    : canvas_(canvas), font_(std::exchange(canvas.font_, font)), size_(canvas.font_size_) {
  if (size > 0) canvas.font_size_ = std::round(canvas.px(size));
}

FontScope::~FontScope() {
  canvas_.font_ = font_;
  canvas_.font_size_ = size_;
}

}  // namespace smemlab::scene

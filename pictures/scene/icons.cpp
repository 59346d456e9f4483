#include "scene/icons.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "scene/palette.h"

namespace smemlab::scene {
namespace {

/// Draws in a square that reaches from -1 to 1.
struct Pen {
  Shapes& shapes;
  Point centre;
  float radius;
  Colour colour;

  void path(std::vector<Point> points, float thickness) const {
    for (Point& point : points)
      point = {centre.x + (point.x * radius), centre.y + (point.y * radius)};
    shapes.emplace_back(Path{std::move(points), colour, thickness});
  }

  void stroke(std::initializer_list<Point> points) const {
    path(points, std::max(1.3F, radius * 0.26F));
  }

  /// The points go clockwise.
  void fill(std::initializer_list<Point> points) const { path(points, 0); }
  void bar(float left, float right) const {
    fill({{left, -0.75F}, {right, -0.75F}, {right, 0.75F}, {left, 0.75F}});
  }
  void cross(float reach) const {
    stroke({{-reach, -reach}, {reach, reach}});
    stroke({{-reach, reach}, {reach, -reach}});
  }
  void ring(float x, float size) const {
    shapes.emplace_back(
        Circle{{centre.x + (x * radius), centre.y}, size * radius, colour, radius * 0.22F});
  }
  /// Two corners of a square, on its rising diagonal.
  void corners(float tip, float end) const {
    stroke({{end, -tip}, {tip, -tip}, {tip, -end}});
    stroke({{-end, tip}, {-tip, tip}, {-tip, end}});
  }
};

void add_badge(const Pen& pen, Icon icon) {
  const Pen ink{pen.shapes, pen.centre, pen.radius, ink_on(pen.colour)};
  if (icon == Icon::error) {
    pen.shapes.emplace_back(Circle{pen.centre, pen.radius, pen.colour});
    ink.cross(0.42F);
  } else if (icon == Icon::warning) {
    pen.fill({{0, -1}, {1.05F, 0.9F}, {-1.05F, 0.9F}});
    ink.stroke({{0, -0.4F}, {0, 0.28F}});
    ink.stroke({{0, 0.45F}, {0, 0.72F}});
  } else {
    pen.fill({{0, -1.1F}, {1.1F, 0}, {0, 1.1F}, {-1.1F, 0}});
    ink.stroke({{0, -0.58F}, {0, -0.32F}});
    ink.stroke({{0, -0.12F}, {0, 0.58F}});
  }
}

}  // namespace

Icon icon_of(model::Severity severity) {
  if (severity == model::Severity::error) return Icon::error;
  return severity == model::Severity::warning ? Icon::warning : Icon::advice;
}

void add_icon(Shapes& shapes, Icon icon, Point centre, float size, Colour colour) {
  const Pen pen{shapes, centre, size / 2, colour};
  switch (icon) {
    case Icon::play:
      return pen.fill({{-0.6F, -0.85F}, {0.85F, 0}, {-0.6F, 0.85F}});
    case Icon::play_back:
      return pen.fill({{0.6F, 0.85F}, {-0.85F, 0}, {0.6F, -0.85F}});
    case Icon::pause:
      pen.bar(-0.65F, -0.2F);
      return pen.bar(0.2F, 0.65F);
    case Icon::step_back:
      return pen.stroke({{0.35F, -0.7F}, {-0.35F, 0}, {0.35F, 0.7F}});
    case Icon::step_forward:
      return pen.stroke({{-0.35F, -0.7F}, {0.35F, 0}, {-0.35F, 0.7F}});
    case Icon::to_start:
      pen.bar(-0.75F, -0.45F);
      return pen.stroke({{0.6F, -0.7F}, {-0.1F, 0}, {0.6F, 0.7F}});
    case Icon::to_end:
      pen.bar(0.45F, 0.75F);
      return pen.stroke({{-0.6F, -0.7F}, {0.1F, 0}, {-0.6F, 0.7F}});
    case Icon::linked:
      pen.ring(-0.4F, 0.62F);
      return pen.ring(0.4F, 0.62F);
    case Icon::unlinked:
      pen.ring(-0.7F, 0.45F);
      return pen.ring(0.7F, 0.45F);
    case Icon::plus:
      pen.stroke({{0, -0.7F}, {0, 0.7F}});
      [[fallthrough]];
    case Icon::minus:
      return pen.stroke({{-0.7F, 0}, {0.7F, 0}});
    case Icon::enlarge:
      return pen.corners(0.75F, 0);
    case Icon::shrink:
      return pen.corners(0.2F, 0.9F);
    case Icon::tick:
      return pen.stroke({{-0.75F, 0}, {-0.25F, 0.55F}, {0.75F, -0.6F}});
    case Icon::cross:
      return pen.cross(0.6F);
    case Icon::error:
    case Icon::warning:
    case Icon::advice:
      return add_badge(pen, icon);
  }
}

}  // namespace smemlab::scene

#include "gui/theme/icons.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "gui/theme/palette.h"

namespace smemlab::gui {
namespace {

/// Draws in a square that reaches from -1 to 1.
struct Pen {
  ImDrawList& list;
  ImVec2 centre;
  float radius;
  ImU32 colour;

  void path(std::initializer_list<ImVec2> points) const {
    for (const ImVec2 point : points) {
      list.PathLineTo({centre.x + (point.x * radius), centre.y + (point.y * radius)});
    }
  }
  void stroke(std::initializer_list<ImVec2> points) const {
    path(points);
    list.PathStroke(colour, ImDrawFlags_None, std::max(1.3F, radius * 0.26F));
  }
  /// The points go clockwise.
  void fill(std::initializer_list<ImVec2> points) const {
    path(points);
    list.PathFillConvex(colour);
  }
  void bar(float left, float right) const {
    fill({{left, -0.75F}, {right, -0.75F}, {right, 0.75F}, {left, 0.75F}});
  }
  void cross(float reach) const {
    stroke({{-reach, -reach}, {reach, reach}});
    stroke({{-reach, reach}, {reach, -reach}});
  }
  void ring(float x, float size) const {
    list.AddCircle({centre.x + (x * radius), centre.y}, size * radius, colour, 0, radius * 0.22F);
  }
  /// Two corners of a square, on its rising diagonal.
  void corners(float tip, float end) const {
    stroke({{end, -tip}, {tip, -tip}, {tip, -end}});
    stroke({{-end, tip}, {-tip, tip}, {-tip, end}});
  }
};

void draw_badge(const Pen& pen, Icon icon) {
  const Pen ink{pen.list, pen.centre, pen.radius, ink_on(pen.colour)};
  if (icon == Icon::error) {
    pen.list.AddCircleFilled(pen.centre, pen.radius, pen.colour);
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

Icon icon_of(trace::Severity severity) {
  if (severity == trace::Severity::error) return Icon::error;
  return severity == trace::Severity::warning ? Icon::warning : Icon::advice;
}

void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, float size, ImU32 colour) {
  const Pen pen{list, centre, size / 2, colour};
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
      return draw_badge(pen, icon);
  }
}

void draw_hatch(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float spacing) {
  // Each stripe is the part of a line x + y = constant that lies in the rectangle.
  const auto last = static_cast<int>((max.x + max.y - 2) / spacing);
  for (auto stripe = static_cast<int>(std::ceil((min.x + min.y) / spacing)); stripe <= last;
       ++stripe) {
    const float sum = static_cast<float>(stripe) * spacing;
    const float left = std::max(min.x, sum - max.y + 1);
    const float right = std::min(max.x - 1, sum - min.y);
    list.AddLine({left, sum - left}, {right, sum - right}, colour, std::max(1.0F, spacing / 6));
  }
}

void draw_dashed_rect(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float dash) {
  const float thickness = std::max(1.0F, std::floor(dash / 3));
  const auto dashes = [&](float from, float to, auto&& draw) {
    for (int i = 0; from + (static_cast<float>(i) * 2 * dash) < to; ++i) {
      const float start = from + (static_cast<float>(i) * 2 * dash);
      draw(start, std::min(start + dash, to));
    }
  };
  dashes(min.x, max.x, [&](float left, float right) {
    list.AddRectFilled({left, min.y}, {right, min.y + thickness}, colour);
    list.AddRectFilled({left, max.y - thickness}, {right, max.y}, colour);
  });
  dashes(min.y, max.y, [&](float top, float bottom) {
    list.AddRectFilled({min.x, top}, {min.x + thickness, bottom}, colour);
    list.AddRectFilled({max.x - thickness, top}, {max.x, bottom}, colour);
  });
}

void draw_corner(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float size) {
  list.AddTriangleFilled({max.x - size, min.y}, {max.x, min.y}, {max.x, min.y + size}, colour);
}

void draw_arrow(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 colour, float thickness) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  if (length < 1) return;
  const float head = std::min(length, 3 + (thickness * 3)) / length;
  const ImVec2 along{(to.x - from.x) * head, (to.y - from.y) * head};
  const ImVec2 neck{to.x - along.x, to.y - along.y};
  list.PathLineTo(from);
  list.PathLineTo(neck);
  list.PathStroke(colour, ImDrawFlags_None, thickness);
  list.AddTriangleFilled(to, {neck.x - (along.y * 0.45F), neck.y + (along.x * 0.45F)},
                         {neck.x + (along.y * 0.45F), neck.y - (along.x * 0.45F)}, colour);
}

}  // namespace smemlab::gui

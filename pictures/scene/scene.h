#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <variant>
#include <vector>

#include "scene/geometry.h"
#include "scene/palette.h"

/// A picture as data. It is laid out once, and the painters for the window, for SVG and for the
/// terminal only draw it.
namespace smemlab::scene {

enum class Font : std::uint8_t { text, bold, code, code_bold };

struct Rectangle {
  Box box;
  Colour colour = 0;
  float rounding = 0;
  float thickness = 0;  ///< of its outline; 0 for a filled one
};

struct Circle {
  Point centre;
  float radius = 0;
  Colour colour = 0;
  float thickness = 0;  ///< of its outline; 0 for a filled one
};

struct Path {
  std::vector<Point> points;
  Colour colour = 0;
  float thickness = 0;  ///< 0 for a filled shape, which is convex and goes clockwise
};

/// Diagonal stripes that continue across neighbouring boxes.
struct Hatch {
  Box box;
  Colour colour = 0;
  float spacing = 0;

  [[nodiscard]] float thickness() const { return std::max(1.0F, spacing / 6); }

  /// Calls `visit(from, to)` for the part of each line x + y = constant that lies in the box.
  template <typename Visit>
  void for_each_stripe(Visit&& visit) const {
    const auto [min, max] = box;
    const auto last = static_cast<int>((max.x + max.y - 2) / spacing);
    for (auto stripe = static_cast<int>(std::ceil((min.x + min.y) / spacing)); stripe <= last;
         ++stripe) {
      const float sum = static_cast<float>(stripe) * spacing;
      const float left = std::max(min.x, sum - max.y + 1);
      const float right = std::min(max.x - 1, sum - min.y);
      visit(Point{left + 0.5F, sum - left + 0.5F}, Point{right + 0.5F, sum - right + 0.5F});
    }
  }
};

/// One line.
struct Text {
  Box box;  ///< as high as the font's size
  std::string text;
  Colour colour = 0;
  Font font = Font::text;
  float pivot =
      0;          ///< the part of its width that stays put if the font turns out wider: 0, 0.5 or 1
  char mark = 0;  ///< stands for the pattern around it, where there are only characters
  std::string note;  ///< says more, in a picture that has no targets
};

/// Many plain rectangles.
struct Fills {
  struct Fill {
    Box box;
    Colour colour = 0;
  };

  /// One that continues the last to the right, in the same colour, is merged with it.
  void add(Box box, Colour colour) {
    if (alpha_of(colour) == 0) return;
    if (!all.empty() && all.back().colour == colour) {
      Box& last = all.back().box;
      if (last.max.x == box.min.x && last.min.y == box.min.y && last.max.y == box.max.y) {
        last.max.x = box.max.x;
        return;
      }
    }
    all.push_back({box, colour});
  }

  std::vector<Fill> all;
};

/// A grid of rectangles between the lines `xs` and `ys`.
struct Mosaic {
  std::vector<float> xs;
  std::vector<float> ys;
  std::vector<Colour> colours;  ///< by row, then by column; 0 for none

  /// Calls `visit(Box, Colour)` for each run of one colour in a row.
  template <typename Visit>
  void for_each_run(std::size_t row, Visit&& visit) const {
    const std::size_t columns = xs.size() - 1;
    const Colour* line = colours.data() + (row * columns);
    const float* edges = xs.data();
    const float top = ys[row];
    const float bottom = ys[row + 1];
    for (std::size_t column = 0; column < columns;) {
      const Colour colour = line[column];
      const float left = edges[column++];
      while (column < columns && line[column] == colour) ++column;
      if (colour != 0) visit(Box{{left, top}, {edges[column], bottom}}, colour);
    }
  }
};

struct Group;
using Shape = std::variant<Rectangle, Circle, Path, Hatch, Text, Fills, Mosaic, Group>;

/// From the back to the front.
using Shapes = std::vector<Shape>;

/// Shapes that are moved and then clipped. A view can keep them from one frame to the next.
struct Group {
  std::shared_ptr<const Shapes> shapes;
  Point offset;
  Box clip;
};

/// A part of the picture that answers the mouse. Each function may be empty. They refer to the view
/// and the player, and hold until either changes.
struct Target {
  Box box;
  std::string name;  ///< by which a test, or an open menu, finds it
  std::function<std::string(Point)> tip;
  std::function<void(Point)> click;
  std::function<void(Point)> double_click;
  std::function<void(Point at, Point moved)> drag;
  std::function<void(Point at, Point turned)> wheel;
  std::function<void(Point at, float turned)> zoom;  ///< the wheel with Ctrl
  bool lights_up = false;                            ///< under the mouse, as a button does

  // A click opens a menu of these.
  std::vector<std::string> choices;
  std::size_t chosen = 0;
  std::function<void(std::size_t)> choose;

  /// Of one value: the `replay::AccessId` whose sources a click shows. A page lets the keyboard
  /// reach such targets.
  std::optional<std::uint32_t> access;
};

struct Scene {
  Point size;
  Shapes shapes;
  std::vector<Target> targets;  ///< later ones lie on top
  Point overflow;               ///< how much more room would leave nothing to scroll to

  /// The topmost target at a point that has this function, or null.
  template <typename Function>
  [[nodiscard]] const Target* target_with(Function Target::* function, Point at) const {
    for (const Target& target : std::views::reverse(targets)) {
      if (target.*function && target.box.contains(at)) return &target;
    }
    return nullptr;
  }
};

}  // namespace smemlab::scene

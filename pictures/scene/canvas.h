#pragma once

#include <fmt/format.h>

#include <optional>

#include "scene/icons.h"
#include "scene/theme.h"

namespace smemlab::scene {

/// What a view lays its picture out on. It draws nothing: it collects a `Scene`.
class Canvas : public Theme {
 public:
  Canvas(const Theme& theme, const Medium& medium, Point size);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  [[nodiscard]] const Medium& medium() const { return medium_; }
  [[nodiscard]] bool on_grid() const { return medium_.character.x > 0; }
  [[nodiscard]] Scene finish() && { return std::move(scene_); }

  /// If set, the picture is of this side alone. Scales still span both.
  std::optional<std::size_t> only_side;

  void add(Shape shape) { shapes_->push_back(std::move(shape)); }
  void fill(Point min, Point max, Colour colour, float rounding = 0);
  void outline(Point min, Point max, Colour colour, float rounding = 0, float thickness = 1);
  void line(Point from, Point to, Colour colour, float thickness = 1);
  void curve(Point from, Point control, Point to, Colour colour, float thickness);
  void triangle(Point a, Point b, Point c, Colour colour) { add(Path{{a, b, c}, colour}); }
  void disc(Point centre, float radius, Colour colour) { add(Circle{centre, radius, colour}); }
  void hatch(Point min, Point max, Colour colour, float spacing) {
    add(Hatch{{min, max}, colour, spacing});
  }
  void dashed_rect(Point min, Point max, Colour colour, float dash);

  /// A triangle in the top right corner of a rectangle.
  void corner(Point min, Point max, Colour colour, float size);

  /// A line with a head at `to`.
  void arrow(Point from, Point to, Colour colour, float thickness);

  void icon(Icon icon, Point centre, float size, Colour colour) {
    add_icon(*shapes_, icon, centre, size, colour);
  }

  // Text is in the font of the innermost `FontScope`.
  [[nodiscard]] float font_size() const { return on_grid() ? medium_.character.y : font_size_; }
  [[nodiscard]] float text_width(std::string_view text) const;

  /// Cut to `width` with an ellipsis.
  [[nodiscard]] std::string elide(std::string_view text, float width) const;

  /// `pivot` says which point of it lies at `at`: {0.5, 0.5} centres it. The result holds until the
  /// next shape is added.
  Text& text(Point at, Point pivot, std::string_view text, Colour colour);

  /// Puts text at the left of `line`, and takes that part and a gap off it. Text that must be cut
  /// has all of itself as a tip. Gives the part.
  Box label(Box& line, std::string_view text, Colour colour);

  /// Broken at spaces. A word that is wider than `width` has a line of its own.
  [[nodiscard]] std::vector<std::string_view> wrapped(std::string_view text, float width) const;

  /// Wrapped and centred, where there is nothing to draw.
  void remark(Box box, std::string_view text);

  /// The shapes that `make` adds, for a view to keep. They are not shown until they are placed.
  [[nodiscard]] std::shared_ptr<const Shapes> collect(const std::function<void()>& make);
  void place(std::shared_ptr<const Shapes> shapes, Point offset = {});

  /// Shows only what `make` adds inside the box, targets included.
  void clipped(Box box, const std::function<void()>& make);

  void target(Target target);
  void tip(Box box, std::string text);

  /// Some part of the picture needs this much more room to be seen whole.
  void note_overflow(Point more);

 private:
  friend class FontScope;

  const Medium& medium_;
  Scene scene_;
  Shapes* shapes_ = &scene_.shapes;
  Box clip_;
  Font font_ = Font::text;
  float font_size_;
};

/// Uses a font until the end of the scope. `size` is at scale 1, and 0 keeps the current one.
class FontScope {
 public:
  FontScope(Canvas& canvas, Font font, float size = 0);
  ~FontScope();
  FontScope(const FontScope&) = delete;
  FontScope& operator=(const FontScope&) = delete;

 private:
  Canvas& canvas_;
  Font font_;
  float size_;
};

}  // namespace smemlab::scene

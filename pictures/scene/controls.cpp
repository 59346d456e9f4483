#include "scene/controls.h"

namespace smemlab::scene {
namespace {

/// Takes a control's room, and a gap, off the line, and gives it its background.
Box add_face(Canvas& canvas, Box& line, Edge edge, float width, Colour colour) {
  const auto take = edge == Edge::left ? &Box::take_left : &Box::take_right;
  const Box face = (line.*take)(std::round(width));
  (line.*take)(std::round(canvas.px(3)));
  canvas.fill(face.min, face.max, colour, canvas.px(4));
  if (canvas.kind() == ThemeKind::high_contrast) {
    canvas.outline(face.min, face.max, canvas.colours().border, canvas.px(4));
  }
  return face;
}

}  // namespace

void add_button(Canvas& canvas, Box& line, Edge edge, Icon icon, const std::string& tip,
                const std::function<void()>& action) {
  if (!canvas.medium().interactive) return;
  const Palette& colours = canvas.colours();
  const Box face = add_face(canvas, line, edge, line.height(), colours.control);
  canvas.icon(icon, face.centre(), face.height() * 0.6F,
              with_alpha(colours.text, action ? 1 : 0.35F));
  Target target{.box = face,
                .name = tip,
                .tip = [tip](Point) { return tip; },
                .lights_up = action != nullptr};
  if (action) target.click = [action](Point) { action(); };
  canvas.target(std::move(target));
}

void add_menu(Canvas& canvas, Box& line, Edge edge, float width, Menu menu) {
  if (!canvas.medium().interactive) return;
  const FontScope font(canvas, Font::text, small_size);
  const Palette& colours = canvas.colours();
  const Box face = add_face(canvas, line, edge, canvas.px(width), colours.control);
  Box words = face;
  words.take_left(canvas.px(5));
  const auto [x, y] = words.take_right(face.height()).centre();
  const float reach = canvas.px(4);
  canvas.triangle({x - reach, y - (reach / 2)}, {x + reach, y - (reach / 2)}, {x, y + reach},
                  colours.text);
  canvas.label(words, menu.shown, colours.text);
  Target target{.box = face,
                .name = std::move(menu.name),
                .tip = [tip = std::move(menu.tip)](Point) { return tip; },
                .lights_up = true,
                .choices = std::move(menu.choices),
                .chosen = menu.chosen,
                .choose = std::move(menu.choose)};
  if (menu.slide)
    target.drag = [slide = std::move(menu.slide)](Point, Point moved) { slide(moved.x); };
  canvas.target(std::move(target));
}

void add_option(Canvas& canvas, Box& line, const std::string& name, std::string_view title,
                bool chosen, const std::function<void()>& choose) {
  if (!canvas.medium().interactive) return;
  const FontScope font(canvas, chosen ? Font::bold : Font::text, small_size);
  const Palette& colours = canvas.colours();
  const float width = canvas.medium().text_width(title, Font::bold, canvas.font_size());
  const Box face = add_face(canvas, line, Edge::left, width + canvas.px(12),
                            mix(colours.control, colours.accent, chosen ? 0.32F : 0));
  canvas.text(face.centre(), {0.5F, 0.5F}, canvas.elide(title, face.width()), colours.text);
  canvas.target(
      {.box = face, .name = name, .click = [choose](Point) { choose(); }, .lights_up = true});
}

}  // namespace smemlab::scene

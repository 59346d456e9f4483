#include "scene/painters/svg.h"

#include <map>

#include "support/text.h"

namespace smemlab::scene {
namespace {

// A font's size in a scene is the height of its line, and in SVG that of its em.
constexpr float text_em = 0.87F;
constexpr float code_em = 0.7955F;
constexpr float baseline = 0.8F;

bool is_code(Font font) { return font == Font::code || font == Font::code_bold; }
bool is_bold(Font font) { return font == Font::bold || font == Font::code_bold; }

/// In ems, and generous for Ubuntu, Arial and their like.
float letter_width(char letter) {
  if (std::string_view(" ijl.,:;'|!").find(letter) != std::string_view::npos) return 0.28F;
  if (std::string_view("frtI()[]-/").find(letter) != std::string_view::npos) return 0.38F;
  if (std::string_view("mwMW%@").find(letter) != std::string_view::npos) return 0.86F;
  return (letter >= 'A' && letter <= 'Z') || (letter & 0x80) != 0 ? 0.72F : 0.57F;
}

float estimated_width(std::string_view text, Font font, float size) {
  float ems = 0;
  for (const char byte : text) {
    if (!continues_character(byte)) ems += is_code(font) ? 0.6F : letter_width(byte);
  }
  return std::ceil(ems * size * (is_code(font) ? code_em : text_em * (is_bold(font) ? 1.07F : 1)));
}

/// To a hundredth of a pixel.
float rounded(float length) { return std::round(length * 100) / 100; }

std::string colour_code(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xFF, (colour >> 8) & 0xFF,
                     (colour >> 16) & 0xFF);
}

/// The attributes of a filled shape, or of an outline if there is a `thickness`.
std::string ink(Colour colour, float thickness = 0) {
  std::string attributes = thickness == 0
                               ? fmt::format(R"(fill="{}")", colour_code(colour))
                               : fmt::format(R"(fill="none" stroke="{}" stroke-width="{}")",
                                             colour_code(colour), rounded(thickness));
  if (alpha_of(colour) == 0xFF) return attributes;
  return attributes + fmt::format(R"( opacity="{:.2f}")", alpha_of(colour) / 255.0);
}

std::string box_path(Box box) {
  return fmt::format("M{} {}H{}V{}H{}z", rounded(box.min.x), rounded(box.min.y), rounded(box.max.x),
                     rounded(box.max.y), rounded(box.min.x));
}

struct SvgPainter {
  std::string& out;

  void path(const std::string& steps, Colour colour, float thickness = 0) const {
    if (!steps.empty()) out += fmt::format(R"(<path d="{}" {}/>)", steps, ink(colour, thickness));
  }

  void operator()(const Rectangle& shape) const {
    const Box box = shape.box.inset(shape.thickness > 0 ? 0.5F : 0);
    if (shape.rounding == 0) return path(box_path(box), shape.colour, shape.thickness);
    out += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" {}/>)",
                       rounded(box.min.x), rounded(box.min.y), rounded(std::max(box.width(), 0.0F)),
                       rounded(std::max(box.height(), 0.0F)), rounded(shape.rounding),
                       ink(shape.colour, shape.thickness));
  }

  void operator()(const Circle& shape) const {
    out += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" {}/>)", rounded(shape.centre.x),
                       rounded(shape.centre.y), rounded(shape.radius),
                       ink(shape.colour, shape.thickness));
  }

  void operator()(const Path& shape) const {
    std::string steps;
    for (const auto [x, y] : shape.points)
      steps += fmt::format("{}{} {}", steps.empty() ? 'M' : 'L', rounded(x), rounded(y));
    path(steps, shape.colour, shape.thickness);
  }

  void operator()(const Hatch& shape) const {
    std::string steps;
    shape.for_each_stripe([&](Point from, Point to) {
      steps += fmt::format("M{} {}L{} {}", rounded(from.x), rounded(from.y), rounded(to.x),
                           rounded(to.y));
    });
    path(steps, shape.colour, shape.thickness());
  }

  void operator()(const Text& shape) const {
    if (shape.text.empty()) return;
    const float size = shape.box.height();
    const std::string_view anchor = shape.pivot == 0 ? "" : shape.pivot == 1 ? " e" : " m";
    out += fmt::format(
        R"(<text x="{}" y="{}" font-size="{}" class="{}{}{}" {}>{}{}</text>)",
        rounded(std::lerp(shape.box.min.x, shape.box.max.x, shape.pivot)),
        rounded(shape.box.min.y + (size * baseline)),
        rounded(size * (is_code(shape.font) ? code_em : text_em)), is_code(shape.font) ? "c" : "t",
        is_bold(shape.font) ? " b" : "", anchor, ink(shape.colour), escape_markup(shape.text),
        shape.note.empty() ? "" : "<title>" + escape_markup(shape.note) + "</title>");
  }

  void operator()(const Fills& shape) const {
    std::string steps;
    for (std::size_t at = 0; at < shape.all.size(); ++at) {
      const auto [box, colour] = shape.all[at];
      steps += box_path(box);
      if (at + 1 == shape.all.size() || shape.all[at + 1].colour != colour)
        path(std::exchange(steps, {}), colour);
    }
  }

  void operator()(const Mosaic& shape) const {
    std::map<Colour, std::string> paths;
    for (std::size_t row = 0; row + 1 < shape.ys.size(); ++row) {
      shape.for_each_run(row, [&](Box box, Colour colour) { paths[colour] += box_path(box); });
    }
    for (const auto& [colour, steps] : paths) path(steps, colour);
  }

  // A nested element clips what is in it, and so needs no id that could clash within a page.
  void operator()(const Group& group) const {
    const Box clip = group.clip;
    out += fmt::format(
        R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{4} {5} {2} {3}">)",
        rounded(clip.min.x), rounded(clip.min.y), rounded(clip.width()), rounded(clip.height()),
        rounded(clip.min.x - group.offset.x), rounded(clip.min.y - group.offset.y));
    for (const Shape& shape : *group.shapes) std::visit(*this, shape);
    out += "</svg>\n";
  }
};

}  // namespace

const Medium svg_medium{estimated_width};

std::string to_svg(const Scene& scene, Colour background, std::string_view title) {
  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" aria-label="{2}">)"
      "<style>text{{white-space:pre}}text.t{{font-family:Ubuntu,Arial,Helvetica,sans-serif}}"
      "text.c{{font-family:'Source Code Pro',Menlo,Consolas,monospace}}text.b{{font-weight:bold}}"
      "text.m{{text-anchor:middle}}text.e{{text-anchor:end}}</style>\n",
      scene.size.x, scene.size.y, escape_markup(title));
  const SvgPainter painter{out};
  painter(Rectangle{{{}, scene.size}, background});
  for (const Shape& shape : scene.shapes) std::visit(painter, shape);
  return out + "</svg>\n";
}

std::string svg_file(View& view, replay::Player& player, ThemeKind theme, Point size,
                     std::string_view caption) {
  Canvas canvas(Theme(theme, std::clamp(size.y / 540, 1.0F, size.x / 320)), svg_medium, size);
  Box box = Box{{}, size}.inset(std::round(canvas.px(8)));
  Box footer = box.take_bottom(std::round(canvas.px(text_size + 3)));
  {
    const FontScope font(canvas, Font::text, small_size);
    canvas.label(footer, caption, canvas.colours().muted);
  }
  view.lay_out(canvas, player, box);
  const Colour background = canvas.colours().panel;
  return to_svg(std::move(canvas).finish(), background, caption);
}

}  // namespace smemlab::scene

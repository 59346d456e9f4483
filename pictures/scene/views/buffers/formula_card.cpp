#include "scene/views/buffers/formula_card.h"

#include <fmt/ranges.h>

#include "scene/sides.h"
#include "scene/views/buffers/words.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

constexpr float wide_card = 520;

/// Adds text line by line, or only counts the room for it.
class CardWriter {
 public:
  CardWriter(Canvas& canvas, Box box, bool draws) : canvas_(canvas), box_(box), draws_(draws) {}

  [[nodiscard]] float height() const { return height_; }
  void skip(float length) { height_ += std::round(canvas_.px(length)); }

  /// Gives the box of its last line.
  Box write(std::string_view text, Colour colour, float indent = 0) {
    Box last;
    for (const std::string_view line : canvas_.wrapped(text, box_.width() - indent)) {
      const Point at{box_.min.x + indent, box_.min.y + height_};
      last = Box{{}, {canvas_.text_width(line), canvas_.font_size()}}.moved(at);
      if (draws_) canvas_.text(at, {}, line, colour);
      height_ += std::round(canvas_.font_size() * 1.2F);
    }
    return last;
  }

  /// Breaks between the terms of a sum sooner than within one.
  void write_formula(std::string_view text) {
    const float indent = canvas_.text_width("= ");
    for (float margin = 0; !text.empty(); margin = indent) {
      const std::size_t end = end_of_terms(text, box_.width() - margin);
      write_terms(text.substr(0, end), margin, indent);
      text = trim(text.substr(end));
    }
  }

  void write_heading(const std::string& name, const std::string& state, Colour colour, float size) {
    float width = 0;
    const float top = height_;
    {
      const FontScope font(canvas_, Font::code_bold, size + 1);
      width = write(name, colour).width() + canvas_.px(8);
    }
    const FontScope font(canvas_, Font::text, size);
    const bool fits = width + canvas_.text_width(state) <= box_.width();
    const float below = fits ? std::exchange(height_, top + std::round(canvas_.px(1))) : 0;
    write(state, canvas_.colours().text, fits ? width : 0);
    height_ = std::max(height_, below);
  }

 private:
  /// Of as many whole terms as fit, and at least one.
  [[nodiscard]] std::size_t end_of_terms(std::string_view text, float width) const {
    std::size_t end = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
      const std::string_view rest = text.substr(at);
      depth += rest.starts_with('(') || rest.starts_with('[')   ? 1
               : rest.starts_with(')') || rest.starts_with(']') ? -1
                                                                : 0;
      if (!rest.empty() && (depth != 0 || !rest.starts_with(" + "))) continue;
      if (end != 0 && canvas_.text_width(text.substr(0, at)) > width) break;
      end = at;
    }
    return end;
  }

  /// A fold's range gets a line of its own sooner than its body is broken.
  void write_terms(std::string_view text, float margin, float indent) {
    const std::size_t range = text.rfind(" for ");
    const bool is_split = canvas_.text_width(text) > box_.width() - margin &&
                          range != std::string_view::npos &&
                          text.find(')', range) == std::string_view::npos;
    const std::string_view head = is_split ? text.substr(0, range) : text;
    const std::string_view first = canvas_.wrapped(head, box_.width() - margin).front();
    write(first, canvas_.colours().text, margin);
    write(trim(head.substr(first.size())), canvas_.colours().text, indent);
    if (is_split) write(text.substr(range + 1), canvas_.colours().text, indent);
  }

  Canvas& canvas_;
  Box box_;
  bool draws_;
  float height_ = 0;
};

float write_card(Canvas& canvas, replay::Player& player, std::size_t index, Box box, bool draws) {
  const replay::Side& side = player.side(index);
  const model::Inspection& inspection = *side.inspection;
  const Palette& colours = canvas.colours();
  const float size = box.width() >= canvas.px(wide_card) ? heading_size : text_size + 1;
  const FontScope font(canvas, Font::text, text_size);
  CardWriter card(canvas, box, draws);
  if (!inspection.chosen) {
    card.write("This launch wrote nothing to its buffers.", colours.text);
    return card.height();
  }
  const model::BufferState& state = (*inspection.buffers)[inspection.chosen->buffer];
  const std::uint64_t number = inspection.chosen->index;
  const bool is_faulty =
      (state.marks[number] & (model::BufferState::wrong | model::BufferState::unfetched)) != 0;
  card.write_heading(state.element(side.program(), number).name,
                     state_text(side.trace(), state, number),
                     is_faulty ? colours.error : colours.text, size);
  card.skip(4);
  const model::Formula none;
  const model::Formula& formula = inspection.formula ? *inspection.formula : none;
  for (const std::string& line : formula.lines) {
    const FontScope code(canvas, Font::code, formula.lines.size() > 2 ? size - 1 : size);
    card.write_formula(line);
  }
  card.skip(4);
  card.write(replace_all(fmt::to_string(fmt::join(formula.notes, " ")), "`", ""), colours.text);
  card.write(origin_text(side), colours.muted);
  if (!canvas.medium().interactive || formula.through.empty()) return card.height();
  const Box link = card.write("Follow it through shared memory ›", colours.accent);
  if (draws) {
    canvas.target({.box = link,
                   .name = name_on_side("buffers", index) + "/follow",
                   .click = [&player, index](Point) { player.wanted_sources = index; },
                   .lights_up = true});
  }
  return card.height();
}

}  // namespace

float add_formula_card(Canvas& canvas, replay::Player& player, std::size_t side, Box box) {
  return write_card(canvas, player, side, box, true);
}

float formula_card_height(Canvas& canvas, replay::Player& player, std::size_t side, float width) {
  return write_card(canvas, player, side, {{}, {width, 0}}, false);
}

}  // namespace smemlab::scene

// How the pictures of sources draw a value.
#include "model/values.h"
#include "replay/block_state.h"
#include "scene/views/sources/reading.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

constexpr int sentence_lines = 3;
constexpr float sentence_leading = 1.2F;

/// Words that don't fit are cut from the last line.
std::vector<std::string> wrapped_lines(const Canvas& canvas, std::string_view text, float width,
                                       std::size_t most) {
  std::vector<std::string> lines(1);
  while (!text.empty()) {
    // A thread's coordinates, as in "(0, 1)", stay together.
    const std::size_t end =
        std::min(text.find(' ', text.starts_with('(') ? text.find(')') : 0), text.size());
    const std::string word(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    const std::string longer = lines.back().empty() ? word : lines.back() + " " + word;
    if (lines.size() < most && !lines.back().empty() && canvas.text_width(longer) > width) {
      lines.push_back(word);
    } else {
      lines.back() = longer;
    }
  }
  for (std::string& line : lines) line = canvas.elide(line, width);
  return lines;
}

Colour value_colour(const Canvas& canvas, const model::Program& program, const CellLook& look,
                    const ValueScale& scale) {
  const Palette& colours = canvas.colours();
  if (look.value.empty() || look.type == model::no_id) return colours.cell;
  const double number = model::to_number(program.types[look.type], look.value);
  const double share = scale.high > scale.low
                           ? std::clamp((number - scale.low) / (scale.high - scale.low), 0.0, 1.0)
                           : 0.3;
  return mix(colours.scale_low, colours.scale_high,
             look.faint ? 0 : 0.04F + (0.34F * static_cast<float>(share)));
}

}  // namespace

void ValueScale::add(const replay::Side& side, std::uint32_t area) {
  const replay::Flow& flow = side.flow();
  const auto widen = [&](model::Id type, std::span<const std::uint8_t> value, bool is_spoiled) {
    constexpr std::size_t of_garbage = 4;  // "-1e9": its digits say nothing
    if (characters >= most_characters) return;
    const std::string text = compact_value(side.program(), type, value, most_characters);
    characters = std::max(
        characters, is_spoiled && text.find('e') != std::string::npos ? of_garbage : text.size());
  };
  for (AccessId id = 0; id < flow.accesses().size(); ++id) {
    if (flow[id].area != area || (flow[id].writer != no_access && !flow[id].writes())) continue;
    const model::Id type = flow.type_of(id);
    std::span value = flow.value(id);
    if (type == model::no_id || value.size() < side.program().types[type].size) continue;
    value = value.first(side.program().types[type].size);
    widen(type, value, flow[id].cause != no_access);
    const double number = model::to_number(side.program().types[type], value);
    if (flow[id].cause != no_access || !std::isfinite(number)) continue;
    low = std::min(low, number);
    high = std::max(high, number);
  }
}

float ValueScale::cell_width(Canvas& canvas) const {
  const FontScope font(canvas, Font::code, code_size);
  return std::ceil(canvas.text_width(std::string(std::max<std::size_t>(characters, 2), '0')) +
                   canvas.px(characters <= 2 ? 6 : 9));
}

void add_cell(Canvas& canvas, const model::Program& program, Box box, const CellLook& look,
              const ValueScale& scale) {
  const Palette& colours = canvas.colours();
  box = box.inset(std::max(std::round(canvas.px(1)), 1.0F));
  const float rounding = canvas.px(3);
  Colour fill = value_colour(canvas, program, look, scale);
  Colour ink = look.faint || look.unwritten || look.absent ? colours.muted : colours.text;
  if (look.unwritten || look.absent || look.spoiled) fill = colours.panel;
  if (look.spoiled || look.cause) ink = colours.error;
  if (look.cause) fill = mix(colours.panel, colours.error, 0.22F);
  if (look.subject) {
    fill = look.cause || look.spoiled ? colours.error : colours.accent;
    ink = ink_on(fill);
  }
  canvas.fill(box.min, box.max, fill, rounding);
  if (look.unwritten && !look.subject) {
    canvas.hatch(box.min, box.max,
                 look.cause ? with_alpha(colours.error, 0.3F) : with_alpha(colours.hatch, 0.8F),
                 canvas.px(8));
  }
  if (look.absent && !look.cause) canvas.dashed_rect(box.min, box.max, colours.hatch, canvas.px(3));
  if (look.cause || (look.spoiled && !look.subject)) {
    canvas.outline(box.min, box.max, colours.error, rounding,
                   canvas.px(look.cause || look.source ? 2 : 1));
  } else if (look.source && !look.subject) {
    canvas.outline(box.min, box.max, colours.accent, rounding, canvas.px(2));
  } else if (look.former_source && !look.subject) {
    canvas.dashed_rect(box.min, box.max, colours.accent, canvas.px(6));
  }
  if (look.named && !look.cause) canvas.corner(box.min, box.max, colours.highlight, canvas.px(9));

  const Font face = look.source || look.subject || look.cause ? Font::code_bold : Font::code;
  const FontScope font(canvas, face, code_size);
  const auto room =
      static_cast<std::size_t>(10 * (box.width() - canvas.px(1)) / canvas.text_width("0000000000"));
  const std::string text = compact_value(
      program, look.type, look.value,
      std::min(room, look.spoiled || look.unwritten ? std::max<std::size_t>(scale.characters, 4)
                                                    : ValueScale::most_characters));
  if (text.empty() || box.height() < canvas.font_size()) return;
  // As large as the cell's height allows, and its width for the longest value of its array.
  const float longest =
      canvas.text_width(std::string(std::max(scale.characters, text.size()), '0'));
  const float growth =
      std::min(0.68F * box.height() / canvas.font_size(), (box.width() - canvas.px(8)) / longest);
  const FontScope grown(canvas, face, std::floor(code_size * std::clamp(growth, 1.0F, 1.6F)));
  canvas.text(box.centre(), {0.5F, 0.5F}, text, ink).mark = look.cause       ? '!'
                                                            : look.unwritten ? '?'
                                                                             : 0;
}

void add_sentence(Canvas& canvas, Box& box, const replay::Side& side, const Reading& reading) {
  const FontScope font(canvas, Font::text, text_size + 1);
  const float leading = std::round(canvas.font_size() * sentence_leading);
  // One line holds more in a wide picture.
  const int count = box.width() > canvas.px(620) ? 2 : sentence_lines;
  if (box.height() < 3 * leading * static_cast<float>(count)) return;
  Box room = box.take_bottom(leading * static_cast<float>(count));
  box.take_bottom(canvas.px(6));
  std::string_view text = reading.sentence();
  Colour colour = reading.is_bad() ? canvas.colours().error : canvas.colours().accent;
  if (text.empty() || !side.flow().has_sources()) {
    colour = canvas.colours().muted;
    text = side.flow().has_sources()                  ? "Click a value to see where it came from."
           : side.trace().provenance.format == 1      ? "This older trace has no sources."
           : side.block()->activity.addresses.empty() ? ""
                                                      : "This block's sources were not kept.";
  }
  canvas.target({.box = room, .name = "sentence", .tip = [whole = std::string(text)](Point) {
                   return whole;
                 }});
  for (const std::string& line : wrapped_lines(canvas, text, room.width(), count)) {
    canvas.text(room.take_top(leading).min, {0, 0}, line, colour);
  }
}

void add_moving_value(Canvas& canvas, const replay::Side& side, AccessId load, Box from, Box to,
                      float progress) {
  const float eased = progress * progress * (3 - (2 * progress));
  const Box box = from.moved(
      {(to.centre().x - from.centre().x) * eased, (to.centre().y - from.centre().y) * eased});
  const replay::Flow& flow = side.flow();
  CellLook look = look_of_value(side, load);
  look.subject = true;
  look.cause = flow[load].cause != no_access;
  add_cell(canvas, side.program(), box, look, {});
}

}  // namespace smemlab::scene

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/editor/page.h"
#include "gui/editor/syntax.h"
#include "gui/theme/widgets.h"

namespace smemlab::gui {
namespace {

void draw_squiggle(ImDrawList& list, ImVec2 from, float right, ImU32 colour, float size) {
  const auto steps = static_cast<int>((right - from.x) / size);
  for (int step = 0; step <= steps; ++step) {
    list.PathLineTo(
        {from.x + (size * static_cast<float>(step)), from.y - (step % 2 == 0 ? 0 : size)});
  }
  list.PathStroke(colour, 0, size / 2);
}

void draw_pointer(ImDrawList& list, ImVec2 base, float size, ImU32 colour) {
  list.AddTriangleFilled({base.x, base.y - size}, {base.x + (1.5F * size), base.y},
                         {base.x, base.y + size}, colour);
}

}  // namespace

void Page::paint_background(const Outline::Line& facts, std::size_t line) const {
  const Palette& colours = theme_.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = top_of(line);
  const float bottom = bottom_of(line);
  const bool highlighted = std::ranges::count(marks_.highlighted, line + 1) > 0;
  const ImU32 difference = marks_.is_newer ? colours.added : colours.removed;
  // Tints on top of each other would make a colour that means nothing.
  ImU32 tint = facts.differs ? difference : 0;
  if (highlighted) tint = colours.marked_line;
  if (marks_.current_line == line + 1) tint = colours.current_line;
  list.AddRectFilled({min_.x, top}, {max_.x, bottom}, tint);
  if (highlighted) {
    list.AddRectFilled({min_.x, top}, {min_.x + theme_.px(2), bottom},
                       with_alpha(colours.marked_line, 1));
  }
  if (facts.missing > 0) {
    const ImU32 other = with_alpha(marks_.is_newer ? colours.removed : colours.added, 1);
    list.AddRectFilled({min_.x + gutter_ - advance_, top}, {max_.x, top + theme_.px(1)},
                       with_alpha(other, 0.6F));
    draw_pointer(list, {min_.x + gutter_ - (1.3F * advance_), top}, row_height_ / 4.5F, other);
  }
}

void Page::paint_gutter(const Outline::Line& facts, std::size_t line) const {
  const Palette& colours = theme_.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = top_of(line) + (row_height_ / 2);
  const bool current = marks_.current_line == line + 1;
  const ImVec2 slot{min_.x + theme_.px(1.5F) + (row_height_ / 2), middle};
  if (const auto note = gravest_note(line)) {
    const model::Severity severity = marks_.notes[*note].severity;
    draw_icon(list, icon_of(severity), slot, row_height_ * 0.78F, theme_.colour(severity));
  } else if (current) {
    draw_pointer(list, {slot.x - (row_height_ / 5), middle}, row_height_ / 4, colours.text);
  }
  const FontScope font(current ? theme_.fonts().code_bold : theme_.fonts().code);
  draw_text({min_.x + gutter_ - (1.7F * advance_), middle}, {1, 0.5F}, std::to_string(line + 1),
            current ? colours.text : colours.muted);
  if (facts.differs) {
    const FontScope bold(theme_.fonts().code_bold);
    draw_text({min_.x + gutter_ - (0.8F * advance_), middle}, {0.5F, 0.5F},
              marks_.is_newer ? "+" : "\u2212", marks_.is_newer ? colours.accent : colours.error);
  }
}

void Page::paint_selection(const Wrapping::Row& row, bool ends_line) const {
  const Selection selection = buffer_.selection();
  if (selection.empty() || selection.end() <= row.start) return;
  if (selection.begin() > row.end || (selection.begin() == row.end && !ends_line)) return;
  const ImVec2 from = point_of(std::max(selection.begin(), row.start));
  float right = max_.x;  // It goes on in the line's next row.
  if (ends_line || selection.end() < row.end) {
    right = point_of(std::min(selection.end(), row.end)).x;
    if (selection.end() > row.end) right += advance_ / 2;
  }
  ImGui::GetWindowDrawList()->AddRectFilled(from, {right, from.y + row_height_},
                                            theme_.colours().selection);
}

void Page::paint_text(std::span<const Syntax> syntax, std::size_t line) const {
  const std::size_t start = buffer_.line_start(line);
  const bool is_built = std::ranges::count(marks_.compiled_out, line + 1) == 0;
  const std::size_t last = std::min(wrapping_.first_row(line + 1) - 1, text_row_at(max_.y));
  for (auto index = std::max(wrapping_.first_row(line), text_row_at(min_.y)); index <= last;
       ++index) {
    const Wrapping::Row& row = wrapping_.rows()[index];
    paint_selection(row, row.end == buffer_.line_end(line));
    const float middle = point_of(row.start).y + (row_height_ / 2);
    std::size_t column = row.indent;
    for (std::size_t at = row.start; at < row.end; at = buffer_.next(at)) {
      const std::string_view character =
          buffer_.line(line).substr(at - start, buffer_.next(at) - at);
      if (character != " " && character != "\t") {
        draw_text({x_of(column), middle}, {0, 0.5F}, character,
                  is_built ? syntax_colour(theme_.colours(), syntax[at])
                           : with_alpha(theme_.colours().muted, 0.6F));
      }
      column = buffer_.column_after(at, column);
    }
  }
}

void Page::paint_messages(std::size_t line) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  float top = bottom_of(line);
  const float left = min_.x + gutter_;
  for (const Message& message : std::ranges::equal_range(messages_, line, {}, &Message::line)) {
    const ImU32 colour = theme_.colour(message.note->severity);
    draw_squiggle(list, {point_of(buffer_.indent_end(line)).x, bottom_of(line)},
                  point_of(buffer_.line_end(line)).x, colour, theme_.px(2));
    const float bottom = top + (row_height_ * static_cast<float>(message.rows));
    list.AddRectFilled({left, top}, {max_.x, bottom}, with_alpha(colour, 0.1F));
    list.AddRectFilled({left, top}, {left + theme_.px(2), bottom}, colour);
    list.AddText(theme_.fonts().text, ImGui::GetFontSize(), {std::round(left + advance_), top},
                 colour, message.note->text.c_str(), nullptr, message_width());
    top = bottom;
  }
}

void Page::paint(const Outline& outline, bool with_caret) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::size_t first = line_at(min_.y);
  const std::size_t last = line_at(max_.y);
  for (std::size_t line = first; line <= last; ++line) paint_background(outline.line(line), line);
  for (std::size_t line = first; line <= last; ++line) {
    paint_gutter(outline.line(line), line);
    paint_text(outline.syntax(), line);
    paint_messages(line);
  }
  if (with_caret) {
    for (const std::size_t bracket : outline.brackets_at(buffer_.selection().caret)) {
      const ImVec2 corner = point_of(bracket);
      list.AddRect({corner.x - 1, corner.y}, {corner.x + advance_ + 1, corner.y + row_height_},
                   theme_.colours().accent);
    }
    // It doesn't blink, so that an idle window needs no frames.
    const ImVec2 caret = point_of(buffer_.selection().caret);
    list.AddRectFilled({caret.x - 1, caret.y}, {caret.x - 1 + theme_.px(2), caret.y + row_height_},
                       theme_.colours().accent);
    list.AddRect(min_, max_, theme_.colours().accent);
  }
}

}  // namespace smemlab::gui

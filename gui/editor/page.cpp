#include "gui/editor/page.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "gui/theme/widgets.h"
#include "support/text.h"

namespace smemlab::gui {

Page::Page(const Theme& theme, const TextBuffer& buffer, const SourceMarks& marks,
           Wrapping& wrapping)
    : theme_(theme),
      buffer_(buffer),
      marks_(marks),
      wrapping_(wrapping),
      min_(ImGui::GetCurrentWindow()->InnerRect.Min),
      max_(ImGui::GetCurrentWindow()->InnerRect.Max),
      scroll_(ImGui::GetScrollY()),
      advance_(ImGui::GetFontBaked()->GetCharAdvance('0')),
      row_height_(row_height()) {
  const std::size_t digits = std::max<std::size_t>(std::to_string(buffer.line_count()).size(), 2);
  gutter_ = std::round(row_height_ + (advance_ * (static_cast<float>(digits) + 2.2F)));
  constexpr float least_columns = 16;
  const float columns = (max_.x - min_.x - gutter_ - theme.px(2)) / advance_;
  wrapping.update(buffer, static_cast<std::size_t>(std::max(columns, least_columns)));
  const FontScope font(theme.fonts().text);
  for (const SourceMarks::Note& note : marks.notes) {
    if (!note.compile_error || note.line == 0 || note.line > buffer.line_count()) continue;
    const float height = ImGui::CalcTextSize(note.text.c_str(), nullptr, false, message_width()).y;
    messages_.push_back(
        {note.line - 1, static_cast<std::size_t>(std::ceil(height / row_height_)), &note});
  }
  std::ranges::stable_sort(messages_, {}, &Message::line);
}

float Page::row_height() { return std::round(ImGui::GetFontSize() * 1.08F); }

std::size_t Page::rows_in_view() const {
  return static_cast<std::size_t>(std::max((max_.y - min_.y) / row_height_, 1.0F));
}

std::size_t Page::row_of(std::size_t line) const {
  std::size_t row = wrapping_.first_row(line);
  for (const Message& message : messages_) row += message.line < line ? message.rows : 0;
  return row;
}

std::size_t Page::text_row_at(float y) const {
  auto row = static_cast<std::size_t>(std::max((y - min_.y + scroll_) / row_height_, 0.0F));
  for (const Message& message : messages_) {
    const std::size_t above = wrapping_.first_row(message.line + 1) - 1;
    if (row > above) row -= std::min(message.rows, row - above);
  }
  return std::min(row, wrapping_.rows().size() - 1);
}

std::size_t Page::line_at(float y) const {
  return buffer_.line_of(wrapping_.rows()[text_row_at(y)].start);
}

float Page::bottom_of(std::size_t line) const {
  const std::size_t rows = wrapping_.first_row(line + 1) - wrapping_.first_row(line);
  return top_of(line) + (row_height_ * static_cast<float>(rows));
}

float Page::top_of(std::size_t line) const {
  return min_.y - scroll_ + (row_height_ * static_cast<float>(row_of(line)));
}

float Page::x_of(std::size_t column) const {
  return std::round(min_.x + gutter_ + (advance_ * static_cast<float>(column)));
}

float Page::message_width() const {
  return std::max(max_.x - min_.x - gutter_ - (2 * advance_), 8 * advance_);
}

ImVec2 Page::point_of(std::size_t offset) const {
  const std::size_t line = buffer_.line_of(offset);
  const auto rows_down = static_cast<float>(wrapping_.row_of(offset) - wrapping_.first_row(line));
  return {x_of(wrapping_.column_of(buffer_, offset)), top_of(line) + (row_height_ * rows_down)};
}

std::size_t Page::offset_at(ImVec2 point) const {
  const float column = std::max(std::round((point.x - x_of(0)) / advance_), 0.0F);
  return wrapping_.offset_at(buffer_, text_row_at(point.y), static_cast<std::size_t>(column));
}

std::optional<std::size_t> Page::gravest_note(std::size_t line) const {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < marks_.notes.size(); ++index) {
    const SourceMarks::Note& note = marks_.notes[index];
    if (note.line != line + 1) continue;
    if (!found || note.severity < marks_.notes[*found].severity) found = index;
  }
  return found;
}

std::optional<std::size_t> Page::note_at(ImVec2 point) const {
  const std::size_t line = line_at(point.y);
  if (!in_gutter(point) || point.y >= bottom_of(line)) return std::nullopt;
  return gravest_note(line);
}

void Page::scroll_to_line(std::size_t line) const {
  if (line >= buffer_.line_count()) return;
  const std::size_t room = rows_in_view();
  std::size_t first = row_of(line);
  std::size_t end = std::min(row_of(line + 1), first + room);
  const auto take_in = [&](std::uint32_t number) {
    if (number == 0 || number > buffer_.line_count()) return;
    const std::size_t from = std::min(first, row_of(number - 1));
    const std::size_t to = std::max(end, row_of(number));
    if (to - from > room) return;
    first = from;
    end = to;
  };
  take_in(marks_.current_line);
  std::ranges::for_each(marks_.highlighted, take_in);
  const std::size_t spare = room - (end - first);
  const float margin = spare >= 2 ? row_height_ : 0;
  const float top = std::max((row_height_ * static_cast<float>(first)) - margin, 0.0F);
  const float bottom = (row_height_ * static_cast<float>(end)) + margin;
  if (top >= scroll_ && bottom <= scroll_ + max_.y - min_.y) return;
  // The empty line after the last line end is not worth a row.
  const std::size_t lines = buffer_.line_count() - (buffer_.text().ends_with('\n') ? 1 : 0);
  const std::size_t rows_below = std::max(row_of(lines), end) - end;
  const std::size_t first_shown =
      first - std::min(first, spare - std::min(spare - (spare / 2), rows_below));
  ImGui::SetScrollY(row_height_ * static_cast<float>(first_shown));
}

void Page::scroll_to_caret() const {
  const float top = point_of(buffer_.selection().caret).y;
  const float down = top < min_.y ? top - min_.y : std::max(top + row_height_ - max_.y, 0.0F);
  if (down != 0) ImGui::SetScrollY(scroll_ + down);
}

std::string Page::explain(const Outline& outline, ImVec2 point) const {
  const std::size_t line = line_at(point.y);
  if (point.y >= bottom_of(line)) return {};
  std::string text;
  const auto add = [&](std::string_view part) {
    text.append(text.empty() ? "" : "\n").append(part);
  };
  for (const SourceMarks::Note& note : marks_.notes) {
    if (note.line == line + 1) add(note.text);
  }
  if (marks_.current_line == line + 1) add("The replay stands at this line.");
  if (std::ranges::count(marks_.highlighted, line + 1) > 0) add("The lesson points at this line.");
  if (outline.line(line).differs) add("The other side lacks this line.");
  if (const std::size_t missing = outline.line(line).missing; missing > 0) {
    add("Above this line, the other side has " + counted(missing, "more line") + ".");
  }
  return text;
}

}  // namespace smemlab::gui

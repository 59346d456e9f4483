#include "gui/panels/diff_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gui/editor/syntax.h"
#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/box.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using source::ExcerptRow;

/// In characters: before a line's number, and between that and its text, where its sign stands.
constexpr float before_number = 0.5F;
constexpr float after_number = 1.6F;

float diff_row_height() { return std::round(ImGui::GetFontSize() * 1.2F); }

/// `text_width` rounds up, which over a line adds up to several characters.
float character_width() { return text_width(std::string(100, '0')) / 100; }

float gutter_width(std::size_t digits) {
  return (before_number + static_cast<float>(digits) + after_number) * character_width();
}

void draw_code_row(const Frame& frame, const ExcerptRow& row, Box box, std::size_t digits) {
  const Palette& colours = frame.colours();
  const float y = box.centre().y;
  const float start = box.min.x + gutter_width(digits);
  if (row.kind == ExcerptRow::Kind::title) {
    const FontScope font(frame.theme.fonts().bold);
    return draw_text({box.min.x + frame.px(4), y}, {0, 0.5F}, row.text, colours.muted);
  }
  if (row.kind == ExcerptRow::Kind::gap)
    return draw_text({start, y}, {0, 0.5F}, row.text, colours.muted);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_added = row.kind == ExcerptRow::Kind::added;
  const bool changed = row.kind != ExcerptRow::Kind::same;
  if (changed) list.AddRectFilled(box.min, box.max, is_added ? colours.added : colours.removed);
  if (row.lit) {
    list.AddRectFilled(box.min, {changed ? box.min.x + frame.px(3) : box.max.x, box.max.y},
                       changed ? colours.highlight : colours.current_line);
  }
  if (!row.continues) {
    const float end = start - (after_number * character_width());
    draw_text({end, y}, {1, 0.5F}, std::to_string(row.line), colours.muted);
    if (changed)
      draw_text({(end + start) / 2, y}, {0.5F, 0.5F}, is_added ? "+" : "-", colours.text);
  }
  const std::string_view text = row.text;
  if (row.compiled_out) {
    const float end = start + text_width(text);
    draw_text({start, y}, {0, 0.5F}, text, colours.muted);
    list.AddLine({end - text_width(trim(text)), y}, {end, y}, colours.muted);
    return draw_text({end, y}, {0, 0.5F}, elide(" compiled out", box.max.x - end), colours.warning);
  }
  for (std::size_t first = 0, end = 0; first < text.size(); first = end) {
    while (end < text.size() && row.syntax[end] == row.syntax[first]) ++end;
    draw_text({start + text_width(text.substr(0, first)), y}, {0, 0.5F},
              text.substr(first, end - first), syntax_colour(colours, row.syntax[first]));
  }
}

}  // namespace

void DiffPanel::follow(const Frame& frame) {
  const presentation::Code& now = frame.session.code();
  if (now == code_) return;
  code_ = now;
  excerpts_.clear();
  columns_wanted_ = presentation::columns_wanted(code_);
  digits_ = presentation::digits_of_lines(code_);
}

const std::vector<ExcerptRow>& DiffPanel::rows_for(const Frame& frame, float width,
                                                   std::size_t rows) {
  follow(frame);
  const float room = ((width - gutter_width(digits_)) / character_width()) - 0.2F;
  const auto columns = static_cast<std::size_t>(std::max(room, 0.0F));
  if (excerpts_.size() > 16) excerpts_.clear();
  const auto [known, is_new] = excerpts_.try_emplace({columns, rows});
  if (is_new) known->second = presentation::rows_of(code_, columns, rows);
  return known->second;
}

float DiffPanel::least_height(const Frame& frame, float width) {
  // One row is too few for anything else, so it gives the lit lines without the other changes.
  const std::size_t rows = rows_for(frame, width, 0).empty() ? 0 : rows_for(frame, width, 1).size();
  return static_cast<float>(rows) * diff_row_height();
}

float DiffPanel::unbroken_width(const Frame& frame) {
  follow(frame);
  return gutter_width(digits_) + (static_cast<float>(columns_wanted_ + 1) * character_width());
}

void DiffPanel::draw(Frame& frame, float width, float height, bool from_bottom) {
  const float row_height = diff_row_height();
  if (height < row_height) return;
  const std::vector<ExcerptRow>& rows =
      rows_for(frame, width, static_cast<std::size_t>(height / row_height));
  const float used = std::min(height, static_cast<float>(rows.size()) * row_height);
  if (used == 0) return;
  if (from_bottom) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + height - used);
  ImGui::PushStyleColor(ImGuiCol_ChildBg,
                        mix(frame.colours().panel, frame.colours().window, 0.45F));
  ImGui::BeginChild("code", {width, used});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const float top = corner.y + (static_cast<float>(row) * row_height);
    const Box box{{corner.x, top}, {corner.x + width, top + row_height}};
    draw_code_row(frame, rows[row], box, digits_);
    mark(fmt::format("code row {}", row), box.min, box.max, rows[row].text);
  }
  Focus& focus = frame.session.focus;
  if (ImGui::InvisibleButton("enlarge", {width, static_cast<float>(rows.size()) * row_height}))
    focus.code_enlarged = !focus.code_enlarged;
  mark(from_bottom ? "code" : "large code");
  tooltip(focus.code_enlarged ? "Click for the pictures (Z)" : "Click to enlarge the code (Z)");
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace smemlab::gui

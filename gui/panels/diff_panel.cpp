#include "gui/panels/diff_panel.h"

#include "gui/editor/syntax.h"
#include "gui/panels/controls.h"
#include "gui/platform/landmarks.h"
#include "gui/views/box.h"

namespace smemlab::gui {
namespace {

using source::ExcerptRow;

float diff_row_height() { return std::round(ImGui::GetFontSize() * 1.25F); }

void draw_code_row(const Frame& frame, const ExcerptRow& row, Box box) {
  const Palette& colours = frame.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool changed = row.kind == ExcerptRow::Kind::added || row.kind == ExcerptRow::Kind::removed;
  if (changed)
    list.AddRectFilled(box.min, box.max,
                       row.kind == ExcerptRow::Kind::added ? colours.added : colours.removed);
  if (row.lit)
    list.AddRectFilled(box.min, {changed ? box.min.x + frame.px(3) : box.max.x, box.max.y},
                       changed ? colours.highlight : colours.current_line);
  const float y = box.centre().y;
  if (changed && !row.continues)
    draw_text({box.min.x + frame.px(4), y}, {0, 0.5F},
              row.kind == ExcerptRow::Kind::added ? "+" : "-", colours.text);
  const std::vector<Syntax> syntax = classify(row.text);
  float x = box.min.x + (2 * text_width("0"));
  for (std::size_t start = 0, end = 0; start < row.text.size(); start = end) {
    while (end < row.text.size() && syntax[end] == syntax[start]) ++end;
    const std::string_view piece = std::string_view(row.text).substr(start, end - start);
    draw_text({x, y}, {0, 0.5F}, piece, syntax_colour(colours, syntax[start]));
    x += text_width(piece);
  }
}

}  // namespace

const std::vector<ExcerptRow>& DiffPanel::rows_for(const Frame& frame, float width,
                                                   std::size_t rows) {
  const LessonVisit& visit = *frame.session.visit;
  const std::vector<Column>& columns = frame.session.comparison.columns();
  // A step that hides its right side shows the same code before and after the reveal.
  const bool compares =
      columns.size() > 1 && (visit.step() == nullptr || !visit.step()->scene.hide_right);
  const auto has_lines = [&](const SharedDocument& document) {
    return !visit.scene().lines_in(document->text()).empty();
  };
  const auto& documents = columns[0].plan.documents;
  const bool of_host = !has_lines(documents[0]) && has_lines(documents.back()) &&
                       !(compares && has_lines(columns[1].plan.documents[0]));
  const std::string& left = (of_host ? documents.back() : documents[0])->text();
  const Key key{{left, compares && !of_host ? columns[1].plan.documents[0]->text() : left},
                visit.scene().lines,
                static_cast<std::size_t>(std::max((width / text_width("0")) - 2.5F, 0.0F)),
                rows};
  if (excerpts_.size() > 16) excerpts_.clear();
  const auto [known, is_new] = excerpts_.try_emplace(key);
  if (is_new) {
    known->second =
        source::excerpt({key.texts[0], visit.scene().lines_in(key.texts[0])},
                        {key.texts[1], visit.scene().lines_in(key.texts[1])}, key.columns, rows);
  }
  return known->second;
}

float DiffPanel::least_height(const Frame& frame, float width) {
  const std::vector<ExcerptRow>& rows = rows_for(frame, width, 0);
  const bool matters = std::ranges::any_of(
      rows, [](const ExcerptRow& row) { return row.lit || row.kind != ExcerptRow::Kind::same; });
  return matters ? static_cast<float>(rows.size()) * diff_row_height() : 0;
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
    draw_code_row(frame, rows[row], {{corner.x, top}, {corner.x + width, top + row_height}});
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

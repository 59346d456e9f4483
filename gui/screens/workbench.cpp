#include "gui/screens/workbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gui/panels/column_header.h"
#include "gui/panels/controls.h"
#include "gui/panels/panels.h"

namespace smemlab::gui {
namespace {

constexpr float source_font_size = 14;

/// Gives a length that is a remembered share of `whole`, within its limits.
struct Share {
  float& share;
  float whole;
  float least;
  float most;

  [[nodiscard]] float length() const { return std::max(std::min(share * whole, most), least); }
  void drag(float pixels) const {
    if (pixels == 0) return;
    share = std::max(std::min(length() + pixels, most), least) / whole;
  }
};

void place_picture(Frame& frame, std::size_t column, Box area) {
  pane(frame.theme, column == 0 ? "picture 0" : "picture 1", area, [&] {
    const Column& shown = frame.session.comparison.columns()[column];
    if (column == 0) {
      draw_picture_tabs(frame);
    } else {
      ImGui::Dummy({0, ImGui::GetFrameHeight()});
    }
    if (shown.old() && shown.failure) {
      const FontScope font(frame.theme.fonts().bold, small_size);
      label("Old picture, of the last good run", frame.colours().warning);
    }
    const Box picture{ImGui::GetCursorScreenPos(), area.inset(1).max};
    draw_picture(frame, column, frame.session.focus.picture);
    if (shown.old()) veil(frame.theme, "old", picture);
  });
}

void place_timeline(Frame& frame, Box& area, float gap) {
  pane(frame.theme, "timeline",
       cut_bottom(area, Views::timeline_height(frame.theme) + frame.px(10), gap),
       [&] { frame.views.draw_timeline(frame.theme, frame.session.comparison.playback.player); });
}

void draw_sidebar(Frame& frame) {
  const Session& session = frame.session;
  const std::optional<LessonVisit>& visit = session.visit;
  const bool has_parameters = visit && !visit->at_exercise();
  const bool has_engines = session.file_runs().empty() && !session.comparison.columns().empty();
  const std::size_t rows = (has_parameters ? visit->lesson().parameters.size() : 0) +
                           (has_engines ? 2 : 0) + (visit ? 1 : 0);
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  const float footer = (static_cast<float>(rows) * ImGui::GetFrameHeightWithSpacing()) +
                       (visit ? 2 * spacing : 0) + (2 * spacing) + 2;
  draw_course_bar(frame);
  if (visit) {
    draw_slide_marks(frame, ImGui::GetContentRegionAvail().x);
    heading(frame.theme, visit->slide().title);
  }
  const std::string slide = fmt::format("{} {}", session.title(), visit ? visit->index() : 0);
  ImGui::PushID(slide.c_str());  // Each slide has its own scroll position.
  scrolling("page", footer, [&] { visit ? draw_slide_text(frame) : draw_program(frame); });
  ImGui::PopID();
  if (visit) draw_slide_buttons(frame);
  if (rows == 0) return;
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();
  if (has_parameters) draw_parameters(frame);
  if (has_engines) draw_engine_choice(frame);
}

void place_source(Frame& frame, std::size_t column, Box area, SourcePanel& source, bool header) {
  pane(frame.theme, column == 0 ? "source 0" : "source 1", area, [&] {
    if (header) draw_column_header(frame, column, &source);
    source.draw(frame, column, source_font_size);
  });
}

/// The source beside its memory, below one header.
void place_one_column(Frame& frame, Box area, float gap, SourcePanel& source) {
  pane(frame.theme, "header", cut_top(area, column_header_height(frame.theme) + frame.px(8), gap),
       [&] { draw_column_header(frame, 0, &source); });
  const float growth = frame.session.focus.emphasis == Emphasis::source ? 1.35F : 1;
  const Share width{frame.preferences.panes.lone_source, area.width() * growth, frame.px(150),
                    area.width() - frame.px(250)};
  place_source(frame, 0, cut_left(area, width.length(), 0), source, false);
  width.drag(divider(frame.theme, "beside the source", cut_left(area, gap, 0)));
  place_picture(frame, 0, area);
}

void place_two_columns(Frame& frame, Box area, float gap, const Share& height,
                       SourcePanels& sources) {
  Box top = cut_top(area, height.length(), 0);
  height.drag(divider(frame.theme, "below the sources", cut_top(area, gap, 0)));
  const float width = (area.width() - gap) / 2;
  place_source(frame, 0, cut_left(top, width, gap), sources[0], true);
  place_source(frame, 1, top, sources[1], true);
  place_picture(frame, 0, cut_left(area, width, gap));
  place_picture(frame, 1, area);
}

void place_nothing(Frame& frame, Box area) {
  pane(frame.theme, "nothing", area, [&] {
    const std::optional<Progress> progress = frame.session.progress();
    placeholder(frame.theme, progress ? progress->activity + "\u2026"
                                      : "Choose a lesson, or drop a .cu or .smemtrace file here.");
  });
}

}  // namespace

void draw_workbench(Frame& frame, Box area, SourcePanels& sources) {
  const float gap = std::round(frame.px(5));
  Panes& panes = frame.preferences.panes;
  area = area.inset(gap);
  const Share sidebar{panes.sidebar, area.width(), frame.px(250), area.width() * 0.4F};
  pane(frame.theme, "sidebar", cut_left(area, sidebar.length(), 0), [&] { draw_sidebar(frame); },
       {10, 8});
  sidebar.drag(divider(frame.theme, "beside the sidebar", cut_left(area, gap, 0)));
  place_notices(frame, area);
  const std::size_t columns = frame.session.comparison.columns_shown();
  if (columns == 0) return place_nothing(frame, area);

  RowShares& rows = panes.at(frame.session.focus.emphasis);
  const float whole = area.height();
  const float least_source = column_header_height(frame.theme) + frame.px(78);
  const float least_memory = frame.px(90);
  const Share details{
      rows.details, whole, ImGui::GetFrameHeight() + frame.px(12),
      whole - Views::timeline_height(frame.theme) - least_source - least_memory - frame.px(25)};
  const Box tabs = cut_bottom(area, details.length(), 0);
  details.drag(-divider(frame.theme, "above the tabs", cut_bottom(area, gap, 0)));
  place_timeline(frame, area, gap);
  if (columns == 1) {
    place_one_column(frame, area, gap, sources[0]);
  } else {
    place_two_columns(frame, area, gap,
                      {rows.source, whole, least_source, area.height() - least_memory}, sources);
  }
  pane(frame.theme, "details", tabs, [&] { draw_details(frame); });
}

}  // namespace smemlab::gui

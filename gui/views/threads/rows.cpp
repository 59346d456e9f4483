#include "gui/views/threads/rows.h"

#include "gui/theme/icons.h"

namespace smemlab::gui {
namespace {

/// Writes take the right half of a cell that also has reads.
Box written_part(const ThreadChart::Cell& cell, Box run) {
  if (cell.reads != 0) run.min.x = std::round(run.centre().x);
  return run;
}

}  // namespace

ImU32 read_fill(const Palette& colours) { return mix(colours.panel, colours.read, 0.5F); }
ImU32 waiting_fill(const Palette& colours) { return mix(colours.panel, colours.barrier, 0.2F); }

ThreadRows::ThreadRows(const Theme& theme, const ThreadChart& chart, const ThreadAxes& axes)
    : exit_radius_(std::min(theme.px(2.5F), axes.row_height() / 3)) {
  std::vector<float> edges(axes.stretch.columns + 1);
  for (std::size_t column = 0; column < edges.size(); ++column) {
    edges[column] = axes.cell(axes.first_warp, column).min.x;
  }
  for (unsigned row = 0; row < axes.warps; ++row)
    add_row(theme, chart, axes, axes.first_warp + row, edges);
}

/// One kind of mark after the other, so that neighbours merge.
void ThreadRows::add_row(const Theme& theme, const ThreadChart& chart, const ThreadAxes& axes,
                         unsigned warp, const std::vector<float>& edges) {
  using Cell = ThreadChart::Cell;
  const Palette& colours = theme.colours();
  const Box row = axes.row(warp);
  const auto layer = [&](trace::LaneMask Cell::* lanes, float gap, auto&& add) {
    if (chart.total().*lanes == 0) return;
    for (std::size_t column = 0; column < axes.stretch.columns; ++column) {
      const Cell& cell = chart.cell(warp, column);
      if (cell.*lanes == 0) continue;
      const Box box{{edges[column], row.min.y}, {edges[column + 1] - gap, row.max.y}};
      axes.for_each_run(box, cell.*lanes, theme.px(2), [&](Box run) { add(cell, run); });
    }
  };
  const auto filled = [&](ImU32 colour) {
    return [this, colour](const Cell&, Box run) { fills_.add(run, colour); };
  };
  const auto add_write = [&](const Cell& cell, Box run) {
    fills_.add(written_part(cell, run), colours.write);
  };
  const auto add_upright = [&](Box run, float half, ImU32 colour) {
    const float middle = std::round(run.centre().x);
    fills_.add({{middle - half, run.min.y}, {middle + half, run.max.y}}, colour);
  };
  const float gap = axes.column_width() >= theme.px(6) ? std::round(theme.px(1)) : 0;
  fills_.add(row, mix(colours.panel, colours.cell, 0.7F));
  layer(&Cell::waiting, 0, filled(waiting_fill(colours)));
  layer(&Cell::diverged, 0, [&](const Cell&, Box run) {
    fills_.add(run, colours.unwritten);
    diverged_.push_back(run);
  });
  layer(&Cell::reads, gap, filled(read_fill(colours)));
  layer(&Cell::writes, gap, add_write);
  layer(&Cell::atomics, gap, add_write);
  // An atomic is a write with a slit, which runs along the row where columns are too narrow.
  layer(&Cell::atomics, gap, [&](const Cell& cell, Box run) {
    if (gap > 0) return add_upright(written_part(cell, run), theme.px(0.5F), colours.panel);
    const float middle = std::floor(run.centre().y);
    if (run.height() >= theme.px(8))
      fills_.add({{run.min.x, middle}, {run.max.x, middle + 1}}, colours.panel);
  });
  layer(&Cell::faulty, gap, [&](const Cell& cell, Box run) {
    const ImU32 colour = theme.colour(trace::severity(*replay::gravest(cell.faults)));
    if (std::min(run.width(), run.height()) < theme.px(6)) return fills_.add(run, colour);
    faults_.push_back({run, colour});
  });
  layer(&Cell::warp_syncs, 0,
        [&](const Cell&, Box run) { add_upright(run, theme.px(1), colours.good); });
  layer(&Cell::exits, 0, [&](const Cell&, Box run) { exits_.push_back(run.centre()); });
}

void ThreadRows::paint(const Theme& theme) const {
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  fills_.paint({});
  for (const auto& [min, max] : diverged_) {
    draw_hatch(list, min, max, colours.error, theme.px(6));
  }
  for (const auto& [box, colour] : faults_) {
    list.AddRect(box.min, box.max, colour, 0, 0, theme.px(1.5F));
    draw_corner(list, box.min, box.max, colour, std::min({box.width(), box.height(), theme.px(9)}));
  }
  for (const ImVec2 centre : exits_) list.AddCircleFilled(centre, exit_radius_, colours.muted);
}

}  // namespace smemlab::gui

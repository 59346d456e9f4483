#include "scene/views/threads/rows.h"

#include "scene/icons.h"

namespace smemlab::scene {
namespace {

/// Writes take the right half of a cell that also has reads.
Box written_part(const ThreadChart::Cell& cell, Box run) {
  if (cell.reads != 0) run.min.x = std::round(run.centre().x);
  return run;
}

/// Gathers each kind of mark, so that they can be stacked in order.
class ThreadRows {
 public:
  void add_row(Canvas& canvas, const ThreadChart& chart, const ThreadAxes& axes, unsigned warp,
               const std::vector<float>& edges);
  void finish(Canvas& canvas, float exit_radius);

 private:
  Fills fills_;
  std::vector<Box> diverged_;
  std::vector<Fills::Fill> faults_;  ///< those with room for an outline and a corner
  std::vector<Point> exits_;
};

/// One kind of mark after the other, so that neighbours merge.
void ThreadRows::add_row(Canvas& canvas, const ThreadChart& chart, const ThreadAxes& axes,
                         unsigned warp, const std::vector<float>& edges) {
  const Palette& colours = canvas.colours();
  const Box row = axes.row(warp);
  const auto layer = [&](model::LaneMask ThreadChart::Cell::* lanes, float gap, auto&& add) {
    if (chart.total().*lanes == 0) return;
    for (std::size_t column = 0; column < axes.stretch.columns; ++column) {
      const ThreadChart::Cell& cell = chart.cell(warp, column);
      if (cell.*lanes == 0) continue;
      const Box box{{edges[column], row.min.y}, {edges[column + 1] - gap, row.max.y}};
      axes.for_each_run(box, cell.*lanes, canvas.px(2), [&](Box run) { add(cell, run); });
    }
  };
  const auto filled = [&](Colour colour) {
    return [this, colour](const ThreadChart::Cell&, Box run) { fills_.add(run, colour); };
  };
  const auto add_write = [&](const ThreadChart::Cell& cell, Box run) {
    fills_.add(written_part(cell, run), colours.write);
  };
  const auto add_upright = [&](Box run, float half, Colour colour) {
    const float middle = std::round(run.centre().x);
    fills_.add({{middle - half, run.min.y}, {middle + half, run.max.y}}, colour);
  };
  const float gap = axes.column_width() >= canvas.px(6) ? std::round(canvas.px(1)) : 0;
  fills_.add(row, mix(colours.panel, colours.cell, 0.7F));
  layer(&ThreadChart::Cell::waiting, 0, filled(waiting_fill(colours)));
  layer(&ThreadChart::Cell::diverged, 0, [&](const ThreadChart::Cell&, Box run) {
    fills_.add(run, colours.unwritten);
    diverged_.push_back(run);
  });
  layer(&ThreadChart::Cell::reads, gap, filled(read_fill(colours)));
  layer(&ThreadChart::Cell::writes, gap, add_write);
  layer(&ThreadChart::Cell::atomics, gap, add_write);
  // An atomic is a write with a slit, which runs along the row where columns are too narrow.
  layer(&ThreadChart::Cell::atomics, gap, [&](const ThreadChart::Cell& cell, Box run) {
    if (gap > 0) return add_upright(written_part(cell, run), canvas.px(0.5F), colours.panel);
    const float middle = std::floor(run.centre().y);
    if (run.height() >= canvas.px(8))
      fills_.add({{run.min.x, middle}, {run.max.x, middle + 1}}, colours.panel);
  });
  layer(&ThreadChart::Cell::faulty, gap, [&](const ThreadChart::Cell& cell, Box run) {
    const Colour colour = canvas.colour(model::severity(*replay::gravest(cell.faults)));
    if (std::min(run.width(), run.height()) < canvas.px(6)) return fills_.add(run, colour);
    faults_.push_back({run, colour});
  });
  layer(&ThreadChart::Cell::warp_syncs, 0,
        [&](const ThreadChart::Cell&, Box run) { add_upright(run, canvas.px(1), colours.good); });
  layer(&ThreadChart::Cell::exits, 0,
        [&](const ThreadChart::Cell&, Box run) { exits_.push_back(run.centre()); });
}

void ThreadRows::finish(Canvas& canvas, float exit_radius) {
  const Palette& colours = canvas.colours();
  canvas.add(std::move(fills_));
  for (const auto& [min, max] : diverged_) {
    canvas.hatch(min, max, colours.error, canvas.px(6));
  }
  for (const auto& [box, colour] : faults_) {
    canvas.outline(box.min, box.max, colour, 0, canvas.px(1.5F));
    canvas.corner(box.min, box.max, colour, std::min({box.width(), box.height(), canvas.px(9)}));
  }
  for (const Point centre : exits_) canvas.disc(centre, exit_radius, colours.muted);
}

}  // namespace

Colour read_fill(const Palette& colours) { return mix(colours.panel, colours.read, 0.5F); }
Colour waiting_fill(const Palette& colours) { return mix(colours.panel, colours.barrier, 0.2F); }

void add_thread_rows(Canvas& canvas, const ThreadChart& chart, const ThreadAxes& axes) {
  std::vector<float> edges(axes.stretch.columns + 1);
  for (std::size_t column = 0; column < edges.size(); ++column) {
    edges[column] = axes.cell(axes.first_warp, column).min.x;
  }
  ThreadRows rows;
  for (unsigned row = 0; row < axes.warps; ++row)
    rows.add_row(canvas, chart, axes, axes.first_warp + row, edges);
  rows.finish(canvas, std::min(canvas.px(2.5F), axes.row_height() / 3));
}

}  // namespace smemlab::scene

#include "scene/views/threads/chart_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::FindingKind;
using model::LaneMask;

struct ChartPicture {
  Canvas& canvas;
  const replay::Side& side;
  const ThreadChart& chart;
  const ThreadAxes& axes;
  const Palette& colours = canvas.colours();

  void add_names() const {
    const float pitch = axes.row_height();
    const float line = canvas.font_size();
    const float right = axes.box.min.x - canvas.px(6);
    const auto every = [&](float step) {
      return std::bit_ceil(static_cast<unsigned>(std::ceil(line / step)));
    };
    if (axes.warps == 1) {
      const unsigned step = every(pitch / static_cast<float>(axes.lanes));
      for (unsigned lane = 0; lane < axes.lanes; lane += step) {
        const std::uint32_t thread = (axes.first_warp * model::warp_size) + lane;
        canvas.text({right, std::max(axes.y_of(thread), axes.box.min.y + (line / 3))}, {1, 0.5F},
                    fmt::format("{}{}", lane == 0 ? "thread " : "", thread), colours.muted);
      }
      return;
    }
    for (unsigned warp = 0; warp < axes.warps; warp += every(pitch)) {
      canvas.text({right, axes.row(warp).centre().y}, {1, 0.5F}, fmt::format("warp {}", warp),
                  colours.muted);
    }
  }

  void add_walls() const {
    for (const model::Position release : chart.walls()) {
      const bool broken =
          !chart.waiters().empty() &&
          axes.stretch.column_of(release) == axes.stretch.column_of(chart.divergent_release());
      const float half = std::clamp(std::round(axes.column_width() / 5), 1.0F, canvas.px(2.5F));
      canvas.fill({axes.x_of(release) - half, axes.box.min.y - canvas.px(2)},
                  {axes.x_of(release) + half, axes.box.max.y + canvas.px(1)},
                  broken ? colours.error : colours.barrier);
    }
  }

  /// Says beside each group of a divergence where it waits.
  void add_waiters() const {
    const FontScope font(canvas, Font::bold);
    const float height = canvas.font_size() + canvas.px(2);
    const float wall = axes.x_of(chart.divergent_release());
    float free_from = axes.box.min.y;
    auto left_over = static_cast<float>(chart.waiters().size());
    for (const ThreadChart::Waiters& group : chart.waiters()) {
      const float lowest_top = axes.box.max.y - (height * left_over--);
      if (!axes.shows(group.first.warp) || group.arrival >= axes.stretch.end() ||
          chart.divergent_release() < axes.stretch.first) {
        continue;
      }
      const std::string text = fmt::format(
          "{} at {}", counted(group.count, "thread") + (group.count == 1 ? " waits" : " wait"),
          line_text(side.program().locate(group.first.site, group.first.path)));
      const float width = canvas.text_width(text) + canvas.px(10);
      const float beside = wall + canvas.px(6);
      const float left = beside + width <= axes.box.max.x
                             ? beside
                             : std::max(wall - width - canvas.px(6), axes.box.min.x);
      const float top = std::max(std::min(axes.y_of(group.lowest), lowest_top), free_from);
      if (top + height > axes.box.max.y + 1) return;
      canvas.fill({left, top}, {left + width, top + height - 1}, colours.error, canvas.px(3));
      canvas.text({left + canvas.px(5), top + (height / 2)}, {0, 0.55F}, text,
                  ink_on(colours.error));
      free_from = top + height;
    }
  }

  void add_link(const RaceLink& link, Colour colour, bool bold) const {
    if (link.later.event < axes.stretch.first || link.earlier.event >= axes.stretch.end()) return;
    if (!axes.shows(link.earlier.thread / model::warp_size) &&
        !axes.shows(link.later.thread / model::warp_size))
      return;
    const Point from{axes.x_of(link.earlier.event), axes.y_of(link.earlier.thread)};
    const Point to{axes.x_of(link.later.event), axes.y_of(link.later.thread)};
    // A bow keeps a link within one lane, or one column, in sight.
    const float bow = std::min(canvas.px(14), axes.box.height() / 4);
    const float middle = (from.y + to.y) / 2;
    const Point control{((from.x + to.x) / 2) + (from.x == to.x ? bow : 0),
                        middle + (middle < axes.box.centre().y ? bow : -bow)};
    if (bold) canvas.curve(from, control, to, colours.panel, canvas.px(5));
    canvas.curve(from, control, to, colour, canvas.px(bold ? 2.5F : 1));
    if (!bold) return;
    for (const Point end : {from, to}) {
      canvas.disc(end, canvas.px(5), colours.panel);
      canvas.disc(end, canvas.px(3.5F), colour);
    }
  }

  /// Fades what has not happened yet, and frames the event that just has.
  void add_present() const {
    const model::Position position = side.point().position;
    const bool started = position > axes.stretch.first;
    const float now = started
                          ? axes.cell(axes.first_warp, axes.stretch.column_of(position - 1)).max.x
                          : axes.box.min.x;
    canvas.fill({now, axes.box.min.y}, axes.box.max, with_alpha(colours.panel, 0.3F));
    if (position < axes.stretch.first || position > axes.stretch.end()) return;
    const float top = axes.box.min.y - canvas.px(5);
    canvas.fill({now - canvas.px(1), top}, {now + canvas.px(0.5F), axes.box.max.y}, colours.accent);
    canvas.triangle({now - canvas.px(5), top}, {now + canvas.px(5), top}, {now, axes.box.min.y},
                    colours.accent);
    if (!started || !axes.shows(side.event()->warp)) return;
    axes.for_each_run(axes.cell(side.event()->warp, axes.stretch.column_of(position - 1)),
                      side.lanes(), canvas.px(2),
                      [&](Box run) { canvas.outline(run.min, run.max, colours.text); });
  }
};

}  // namespace

void add_threads(Canvas& canvas, const replay::Side& side, const ThreadChart& chart,
                 const ThreadAxes& axes, const std::shared_ptr<const Shapes>& rows,
                 const std::optional<RaceLink>& race) {
  constexpr std::size_t most_links = 256;
  const ChartPicture picture{canvas, side, chart, axes};
  picture.add_names();
  canvas.place(rows);
  picture.add_present();
  picture.add_walls();
  // More links than that would hide the marks of the races that they belong to.
  if (chart.links().size() <= most_links) {
    const Colour thin =
        with_alpha(canvas.colours().error, chart.links().size() > 24 ? 0.35F : 0.7F);
    for (const RaceLink& link : chart.links()) picture.add_link(link, thin, false);
  }
  if (race) picture.add_link(*race, canvas.colours().error, true);
  picture.add_waiters();
}

std::vector<LegendEntry> thread_legend(Canvas& canvas, std::span<const ThreadChart::Cell> totals) {
  using Mark = LegendEntry::Mark;
  const Palette& colours = canvas.colours();
  std::vector<LegendEntry> entries;
  const auto add = [&](LaneMask ThreadChart::Cell::* lanes, Mark mark, Colour colour,
                       const char* text) {
    if (std::ranges::any_of(totals, lanes)) entries.push_back({mark, colour, text});
  };
  add(&ThreadChart::Cell::reads, Mark::fill, read_fill(colours), "read");
  add(&ThreadChart::Cell::writes, Mark::fill, colours.write, "write");
  add(&ThreadChart::Cell::atomics, Mark::outline, colours.write, "atomic");
  add(&ThreadChart::Cell::waiting, Mark::fill, waiting_fill(colours), "waiting");
  add(&ThreadChart::Cell::waiting, Mark::bar, colours.barrier, "barrier");
  add(&ThreadChart::Cell::warp_syncs, Mark::bar, colours.good, "__syncwarp");
  add(&ThreadChart::Cell::exits, Mark::dot, colours.muted, "exit");
  add(&ThreadChart::Cell::diverged, Mark::hatched, colours.error, "waiting at a divergent barrier");
  replay::FaultSet faults = 0;
  for (const ThreadChart::Cell& total : totals) faults |= total.faults;
  const bool races = replay::gravest(faults) == FindingKind::race;
  while (const auto kind = replay::gravest(faults)) {
    entries.push_back(
        {Mark::corner, canvas.colour(model::severity(*kind)), std::string(model::name(*kind))});
    faults ^= replay::bit_of(*kind);
  }
  if (races) entries.push_back({Mark::dot, colours.error, "the two accesses of a race"});
  entries.push_back({Mark::arrow, colours.muted, "time"});
  return entries;
}

}  // namespace smemlab::scene

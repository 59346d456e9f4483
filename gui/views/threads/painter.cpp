#include "gui/views/threads/painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gui/views/wording.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using Cell = ThreadChart::Cell;
using trace::FindingKind;
using trace::LaneMask;

struct ChartPainter {
  const Theme& theme;
  const replay::Side& side;
  const ThreadChart& chart;
  const ThreadAxes& axes;
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();

  void paint_names() const {
    const float pitch = axes.row_height();
    const float line = ImGui::GetFontSize();
    const float right = axes.box.min.x - theme.px(6);
    const auto every = [&](float step) {
      return std::bit_ceil(static_cast<unsigned>(std::ceil(line / step)));
    };
    if (axes.warps == 1) {
      const unsigned step = every(pitch / static_cast<float>(axes.lanes));
      for (unsigned lane = 0; lane < axes.lanes; lane += step) {
        const std::uint32_t thread = (axes.first_warp * trace::warp_size) + lane;
        draw_text({right, std::max(axes.y_of(thread), axes.box.min.y + (line / 3))}, {1, 0.5F},
                  fmt::format("{}{}", lane == 0 ? "thread " : "", thread), colours.muted);
      }
      return;
    }
    for (unsigned warp = 0; warp < axes.warps; warp += every(pitch)) {
      draw_text({right, axes.row(warp).centre().y}, {1, 0.5F}, fmt::format("warp {}", warp),
                colours.muted);
    }
  }

  void paint_walls() const {
    for (const trace::Position release : chart.walls()) {
      const bool broken =
          !chart.waiters().empty() &&
          axes.stretch.column_of(release) == axes.stretch.column_of(chart.divergent_release());
      const float half = std::clamp(std::round(axes.column_width() / 5), 1.0F, theme.px(2.5F));
      list.AddRectFilled({axes.x_of(release) - half, axes.box.min.y - theme.px(2)},
                         {axes.x_of(release) + half, axes.box.max.y + theme.px(1)},
                         broken ? colours.error : colours.barrier);
    }
  }

  /// Says beside each group of a divergence where it waits.
  void paint_waiters() const {
    const FontScope font(theme.fonts().bold);
    const float height = ImGui::GetFontSize() + theme.px(2);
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
      const float width = text_width(text) + theme.px(10);
      const float beside = wall + theme.px(6);
      const float left = beside + width <= axes.box.max.x
                             ? beside
                             : std::max(wall - width - theme.px(6), axes.box.min.x);
      const float top = std::max(std::min(axes.y_of(group.lowest), lowest_top), free_from);
      if (top + height > axes.box.max.y + 1) return;
      list.AddRectFilled({left, top}, {left + width, top + height - 1}, colours.error, theme.px(3));
      draw_text({left + theme.px(5), top + (height / 2)}, {0, 0.55F}, text, ink_on(colours.error));
      free_from = top + height;
    }
  }

  void paint_link(const RaceLink& link, ImU32 colour, bool bold) const {
    if (link.later.event < axes.stretch.first || link.earlier.event >= axes.stretch.end()) return;
    if (!axes.shows(link.earlier.thread / trace::warp_size) &&
        !axes.shows(link.later.thread / trace::warp_size))
      return;
    const ImVec2 from{axes.x_of(link.earlier.event), axes.y_of(link.earlier.thread)};
    const ImVec2 to{axes.x_of(link.later.event), axes.y_of(link.later.thread)};
    // A bow keeps a link within one lane, or one column, in sight.
    const float bow = std::min(theme.px(14), axes.box.height() / 4);
    const float middle = (from.y + to.y) / 2;
    const ImVec2 control{((from.x + to.x) / 2) + (from.x == to.x ? bow : 0),
                         middle + (middle < axes.box.centre().y ? bow : -bow)};
    if (bold) list.AddBezierQuadratic(from, control, to, colours.panel, theme.px(5));
    list.AddBezierQuadratic(from, control, to, colour, theme.px(bold ? 2.5F : 1));
    if (!bold) return;
    for (const ImVec2 end : {from, to}) {
      list.AddCircleFilled(end, theme.px(5), colours.panel);
      list.AddCircleFilled(end, theme.px(3.5F), colour);
    }
  }

  /// Fades what has not happened yet, and frames the event that just has.
  void paint_present() const {
    const trace::Position position = side.point().position;
    const bool started = position > axes.stretch.first;
    const float now = started
                          ? axes.cell(axes.first_warp, axes.stretch.column_of(position - 1)).max.x
                          : axes.box.min.x;
    list.AddRectFilled({now, axes.box.min.y}, axes.box.max, with_alpha(colours.panel, 0.3F));
    if (position < axes.stretch.first || position > axes.stretch.end()) return;
    const float top = axes.box.min.y - theme.px(5);
    list.AddRectFilled({now - theme.px(1), top}, {now + theme.px(0.5F), axes.box.max.y},
                       colours.accent);
    list.AddTriangleFilled({now - theme.px(5), top}, {now + theme.px(5), top},
                           {now, axes.box.min.y}, colours.accent);
    if (!started || !axes.shows(side.event()->warp)) return;
    axes.for_each_run(axes.cell(side.event()->warp, axes.stretch.column_of(position - 1)),
                      side.lanes(), theme.px(2),
                      [&](Box run) { list.AddRect(run.min, run.max, colours.text); });
  }
};

}  // namespace

void paint_threads(const Theme& theme, const replay::Side& side, const ThreadChart& chart,
                   const ThreadAxes& axes, const ThreadRows& rows,
                   const std::optional<RaceLink>& race) {
  constexpr std::size_t most_links = 256;
  const ChartPainter painter{theme, side, chart, axes};
  painter.paint_names();
  rows.paint(theme);
  painter.paint_present();
  painter.paint_walls();
  // More links than that would hide the marks of the races that they belong to.
  if (chart.links().size() <= most_links) {
    const ImU32 thin = with_alpha(theme.colours().error, chart.links().size() > 24 ? 0.35F : 0.7F);
    for (const RaceLink& link : chart.links()) painter.paint_link(link, thin, false);
  }
  if (race) painter.paint_link(*race, theme.colours().error, true);
  painter.paint_waiters();
}

std::vector<LegendEntry> thread_legend(const Theme& theme, std::span<const Cell> totals) {
  using Mark = LegendEntry::Mark;
  const Palette& colours = theme.colours();
  std::vector<LegendEntry> entries;
  const auto add = [&](LaneMask Cell::* lanes, Mark mark, ImU32 colour, const char* text) {
    if (std::ranges::any_of(totals, lanes)) entries.push_back({mark, colour, text});
  };
  add(&Cell::reads, Mark::fill, read_fill(colours), "read");
  add(&Cell::writes, Mark::fill, colours.write, "write");
  add(&Cell::atomics, Mark::outline, colours.write, "atomic");
  add(&Cell::waiting, Mark::fill, waiting_fill(colours), "waiting");
  add(&Cell::waiting, Mark::bar, colours.barrier, "barrier");
  add(&Cell::warp_syncs, Mark::bar, colours.good, "__syncwarp");
  add(&Cell::exits, Mark::dot, colours.muted, "exit");
  add(&Cell::diverged, Mark::hatched, colours.error, "waiting at a divergent barrier");
  replay::FaultSet faults = 0;
  for (const Cell& total : totals) faults |= total.faults;
  const bool races = replay::gravest(faults) == FindingKind::race;
  while (const auto kind = replay::gravest(faults)) {
    entries.push_back(
        {Mark::corner, theme.colour(trace::severity(*kind)), std::string(trace::name(*kind))});
    faults ^= replay::bit_of(*kind);
  }
  if (races) entries.push_back({Mark::dot, colours.error, "the two accesses of a race"});
  entries.push_back({Mark::arrow, colours.muted, "time"});
  return entries;
}

}  // namespace smemlab::gui

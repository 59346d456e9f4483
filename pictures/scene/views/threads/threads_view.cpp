#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "scene/canvas.h"
#include "scene/controls.h"
#include "scene/sides.h"
#include "scene/views/threads/chart_picture.h"
#include "scene/views/threads/wording.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using model::Position;

/// The race of the current event; else the last one before it, or the first.
std::optional<RaceLink> nearest_race(const replay::Side& side) {
  const auto races = side.index().faults(model::FindingKind::race);
  if (races.empty()) return std::nullopt;
  const auto after = std::ranges::upper_bound(races, side.point().position);
  return race_at(*side.block(), *(after == races.begin() ? after : after - 1) - 1);
}

/// The event that stands for a place in the chart.
Position event_at(const ThreadChart& chart, const Stretch& stretch, unsigned warp,
                  std::size_t column) {
  if (chart.cell(warp, column).events > 0) return chart.cell(warp, column).shown;
  for (const Position release : chart.walls()) {
    if (stretch.column_of(release) == column) return release;
  }
  return stretch.first + (((column + 1) * stretch.count) - 1) / stretch.columns;
}

/// One side's chart, with its zoom.
class ThreadPane {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, std::size_t index, Box box);
  /// Comes before `lay_out`, with a box of the same width.
  const ThreadChart& update_chart(Canvas& canvas, const replay::Player& player, std::size_t index,
                                  Box box);

 private:
  void zoom(double factor, double pivot) {
    const double count = std::clamp(count_ / factor, std::min(16.0, events_), events_);
    first_ = pivot - ((pivot - first_) * count / count_);
    count_ = count;
  }

  void open_block(const replay::Player& player, std::size_t index);
  void add_heading(Canvas& canvas, const replay::Player& player, std::size_t index, Box& box);
  void add_extent(Canvas& canvas, const ThreadAxes& axes) const;
  ThreadAxes place(Canvas& canvas, const replay::Side& side, Box box);
  void add_targets(Canvas& canvas, replay::Player& player, std::size_t index,
                   const ThreadAxes& axes);

  BlockKey block_;
  double events_ = 0;
  double first_ = 0;
  double count_ = 0;
  Position position_ = 0;
  std::optional<unsigned> warp_;  ///< the one whose lanes fill the pane
  std::optional<Stretch> charted_;
  ThreadChart chart_;
  std::optional<std::tuple<ThreadAxes, ThemeKind, float>> rows_key_;
  std::shared_ptr<const Shapes> rows_;
};

/// Shows the whole block, unless a race would be lost among many barriers.
void ThreadPane::open_block(const replay::Player& player, std::size_t index) {
  constexpr std::size_t stretches_shown = 4;
  const replay::Side& side = player.side(index);
  count_ = events_ = static_cast<double>(side.block()->activity.end());
  charted_.reset();
  rows_key_.reset();
  chart_ = {};
  if (warp_ >= side.warps() || side.warps() == 1) warp_.reset();
  bool racy = false;
  for (std::size_t each = 0; each < player.shown(); ++each) {
    racy = racy || player.side(each).trace().has(model::FindingKind::race);
  }
  const auto barriers = side.index().barriers();
  if (!racy || barriers.size() <= 2 * stretches_shown) return;
  const std::size_t passed = side.index().barriers_before(side.point().position);
  const std::size_t last = std::clamp(passed + 1, stretches_shown - 1, barriers.size());
  first_ = last < stretches_shown ? 0 : static_cast<double>(barriers[last - stretches_shown] - 1);
  count_ = (last < barriers.size() ? static_cast<double>(barriers[last]) : events_) - first_;
}

/// A bar below a zoomed chart says which part of the block it shows.
void ThreadPane::add_extent(Canvas& canvas, const ThreadAxes& axes) const {
  if (count_ >= events_) return;
  const auto bar = [&](double from, double to, Colour colour) {
    const float left =
        std::lerp(axes.box.min.x, axes.box.max.x, static_cast<float>(from / events_));
    const float right = std::lerp(axes.box.min.x, axes.box.max.x, static_cast<float>(to / events_));
    canvas.fill({left, axes.box.max.y + canvas.px(2)},
                {std::max(right, left + canvas.px(3)), axes.box.max.y + canvas.px(5)}, colour);
  };
  bar(0, events_, canvas.colours().control);
  bar(first_, first_ + count_, canvas.colours().muted);
}

void ThreadPane::add_heading(Canvas& canvas, const replay::Player& player, std::size_t index,
                             Box& box) {
  const replay::Side& side = player.side(index);
  const Position position = side.point().position;
  // Where there is room, a race's second access gets a line of its own.
  const bool tall = box.height() >= canvas.px(180);
  Box line = box.take_top(std::round(canvas.px(control_height)));
  const auto pivot = static_cast<double>(position);
  add_button(canvas, line, Edge::right, Icon::plus, "Show less time (wheel); drag to scroll",
             [this, pivot] { zoom(2, pivot); });
  add_button(canvas, line, Edge::right, Icon::minus, "Show more time (wheel)",
             [this, pivot] { zoom(0.5, pivot); });
  add_side_name(canvas, player, index, line);
  Box second = box.take_top(tall ? canvas.font_size() : 0);
  second.min.x = line.min.x;
  box.take_top(std::round(canvas.px(3)));
  const Palette& colours = canvas.colours();
  const auto race = position == 0 ? std::nullopt : race_at(*side.block(), position - 1);
  std::string text = event_text(side, position, side.lanes());
  if (race) text = tall ? "race: " + part_text(side, race->earlier) + "," : race_text(side, *race);
  canvas.label(line, text, race ? colours.error : colours.text);
  if (race && tall) canvas.label(second, "then " + part_text(side, race->later), colours.error);
}

ThreadAxes ThreadPane::place(Canvas& canvas, const replay::Side& side, Box box) {
  const auto now = static_cast<double>(side.point().position);
  if (changed(position_, side.point().position) && (now <= first_ || now > first_ + count_)) {
    first_ = now - (count_ / 2);
  }
  first_ = std::clamp(first_, 0.0, events_ - count_);
  const Point corner = box.min;
  const Point room = box.size();
  ThreadAxes axes{.first_warp = warp_.value_or(0), .warps = warp_ ? 1 : side.warps()};
  axes.lanes = static_cast<unsigned>(
      std::min<std::uint64_t>(side.launch()->block.count(), model::warp_size));
  const float left =
      corner.x +
      std::round(canvas.text_width(axes.warps == 1 ? "thread 000" : "warp 00") + canvas.px(7));
  const float top = corner.y + canvas.px(5);
  axes.box = {{left, top},
              {std::max(corner.x + room.x - canvas.px(6), left + 1),
               std::max(corner.y + room.y - canvas.px(5), top + 1)}};
  const auto count = static_cast<Position>(count_);
  const auto most = static_cast<Position>((axes.box.max.x - left) / canvas.px(3));
  axes.stretch = {static_cast<Position>(first_), count,
                  static_cast<std::size_t>(std::clamp<Position>(most, 1, count))};
  return axes;
}

void ThreadPane::add_targets(Canvas& canvas, replay::Player& player, std::size_t index,
                             const ThreadAxes& axes) {
  const replay::Side& side = player.side(index);
  const double per_pixel = count_ / axes.box.width();
  const auto warp_at = [axes](Point at) { return axes.thread_at(at.y) / model::warp_size; };
  const auto tip = [this, &side, axes, warp_at](Point at) {
    const std::size_t column = axes.column_at(at.x);
    return place_text(side, chart_.cell(warp_at(at), column),
                      event_at(chart_, axes.stretch, warp_at(at), column), axes.thread_at(at.y));
  };
  const auto seek = [this, &player, &side, index, axes, warp_at](Point at) {
    player.seek(index, side.moment_at(
                           event_at(chart_, axes.stretch, warp_at(at), axes.column_at(at.x)) + 1));
    const std::uint32_t thread = axes.thread_at(at.y);
    if (side.event()->warp == warp_at(at) && replay::has_thread(side.lanes(), thread))
      player.chosen_thread = thread;
  };
  canvas.target({.box = axes.box,
                 .name = name_on_side("threads", index),
                 .tip = tip,
                 .click = seek,
                 .drag = [this, per_pixel](Point, Point moved) { first_ -= moved.x * per_pixel; },
                 .wheel =
                     [this, per_pixel, left = axes.box.min.x](Point at, Point turned) {
                       zoom(std::pow(1.5, turned.y), first_ + ((at.x - left) * per_pixel));
                     }});
  if (side.warps() == 1) return;
  canvas.target(
      {.box = {{0, axes.box.min.y}, {axes.box.min.x, axes.box.max.y}},
       .tip =
           [this, warp_at](Point at) {
             return warp_ ? "Click for all warps."
                          : fmt::format("Click for the threads of warp {}.", warp_at(at));
           },
       .click = [this, warp_at](
                    Point at) { warp_ = warp_ ? std::nullopt : std::optional(warp_at(at)); }});
}

const ThreadChart& ThreadPane::update_chart(Canvas& canvas, const replay::Player& player,
                                            std::size_t index, Box box) {
  const replay::Side& side = player.side(index);
  if (changed(block_, BlockKey(side))) open_block(player, index);
  if (events_ == 0) return chart_;
  const Stretch stretch = place(canvas, side, box).stretch;
  if (changed(charted_, std::optional(stretch))) chart_ = ThreadChart(side, stretch);
  return chart_;
}

void ThreadPane::lay_out(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
  const replay::Side& side = player.side(index);
  if (events_ == 0) return canvas.remark(box, "Nothing was recorded of this block.");
  add_heading(canvas, player, index, box);
  const ThreadAxes axes = place(canvas, side, box);

  if (changed(rows_key_, std::optional(std::tuple(axes, canvas.kind(), canvas.scale())))) {
    rows_ = canvas.collect([&] { add_thread_rows(canvas, chart_, axes); });
  }
  add_threads(canvas, side, chart_, axes, rows_, nearest_race(side));
  add_extent(canvas, axes);
  add_targets(canvas, player, index, axes);
}

class ThreadsView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    const FontScope font(canvas, Font::text, small_size);
    // The legend tells what the charts hold, and they need to know how much room it leaves. What
    // they hold depends only on their width, so they are charted in the whole box first.
    std::vector<ThreadChart::Cell> totals;
    std::ignore = canvas.collect([&] {
      blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
        totals.push_back(panes_[side].update_chart(canvas, player, side, column).total());
      });
    });
    add_legend(canvas, thread_legend(canvas, totals), box);
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      panes_[side].lay_out(canvas, player, side, column);
    });
  }

 private:
  std::array<ThreadPane, replay::Player::max_sides> panes_;
};

}  // namespace

std::unique_ptr<View> make_threads_view() { return std::make_unique<ThreadsView>(); }

}  // namespace smemlab::scene

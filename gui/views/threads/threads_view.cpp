#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "gui/platform/landmarks.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/threads/painter.h"
#include "gui/views/threads/wording.h"
#include "gui/views/wording.h"

namespace smemlab::gui {
namespace {

using trace::Position;

/// The race of the current event; else the last one before it, or the first.
std::optional<RaceLink> nearest_race(const replay::Side& side) {
  const auto races = side.index().faults(trace::FindingKind::race);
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
  void draw(const Theme& theme, replay::Player& player, std::size_t index);
  [[nodiscard]] const ThreadChart& chart() const { return chart_; }

 private:
  void zoom(double factor, double pivot) {
    const double count = std::clamp(count_ / factor, std::min(16.0, events_), events_);
    first_ = pivot - ((pivot - first_) * count / count_);
    count_ = count;
  }

  void open_block(const replay::Player& player, std::size_t index);
  void draw_heading(const Theme& theme, const replay::Player& player, std::size_t index);
  void draw_extent(const Theme& theme, const ThreadAxes& axes) const;
  ThreadAxes place(const Theme& theme, const replay::Side& side);
  void handle_mouse(replay::Player& player, std::size_t index, const ThreadAxes& axes);

  BlockKey block_;
  double events_ = 0;
  double first_ = 0;
  double count_ = 0;
  Position position_ = 0;
  std::optional<unsigned> warp_;  ///< the one whose lanes fill the pane
  std::optional<Stretch> charted_;
  ThreadChart chart_;
  std::optional<std::tuple<ThreadAxes, ThemeKind, float>> rows_key_;
  ThreadRows rows_;
  bool dragged_ = false;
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
    racy = racy || player.side(each).trace().has(trace::FindingKind::race);
  }
  const auto barriers = side.index().barriers();
  if (!racy || barriers.size() <= 2 * stretches_shown) return;
  const std::size_t passed = side.index().barriers_before(side.point().position);
  const std::size_t last = std::clamp(passed + 1, stretches_shown - 1, barriers.size());
  first_ = last < stretches_shown ? 0 : static_cast<double>(barriers[last - stretches_shown] - 1);
  count_ = (last < barriers.size() ? static_cast<double>(barriers[last]) : events_) - first_;
}

/// A bar below a zoomed chart says which part of the block it shows.
void ThreadPane::draw_extent(const Theme& theme, const ThreadAxes& axes) const {
  if (count_ >= events_) return;
  const auto bar = [&](double from, double to, ImU32 colour) {
    const float left =
        std::lerp(axes.box.min.x, axes.box.max.x, static_cast<float>(from / events_));
    const float right = std::lerp(axes.box.min.x, axes.box.max.x, static_cast<float>(to / events_));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, axes.box.max.y + theme.px(2)},
        {std::max(right, left + theme.px(3)), axes.box.max.y + theme.px(5)}, colour);
  };
  bar(0, events_, theme.colours().control);
  bar(first_, first_ + count_, theme.colours().muted);
}

void ThreadPane::draw_heading(const Theme& theme, const replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  const Position position = side.point().position;
  const float button = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
  const float buttons = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - (2 * button);
  ImGui::AlignTextToFramePadding();
  side_heading(theme, player, index);
  const auto race = position == 0 ? std::nullopt : race_at(*side.block(), position - 1);
  // Where there is room, a race's second access gets a line of its own.
  const bool tall = ImGui::GetContentRegionAvail().y >= theme.px(180);
  const float indent = ImGui::GetCursorPosX();
  std::string text = event_text(side, position, side.lanes());
  if (race) text = tall ? "race: " + part_text(side, race->earlier) + "," : race_text(side, *race);
  elided_label(text, buttons - indent - theme.px(4), race ? theme.colours().error : 0);
  ImGui::SameLine(buttons);
  if (icon_button(Icon::minus, "Show more time (wheel)")) zoom(0.5, static_cast<double>(position));
  ImGui::SameLine();
  if (icon_button(Icon::plus, "Show less time (wheel); drag to scroll"))
    zoom(2, static_cast<double>(position));
  if (!tall) return;
  ImGui::SetCursorPos({indent, ImGui::GetCursorPosY() - theme.px(6)});
  elided_label(race ? "then " + part_text(side, race->later) : "", ImGui::GetContentRegionAvail().x,
               theme.colours().error);
}

ThreadAxes ThreadPane::place(const Theme& theme, const replay::Side& side) {
  const auto now = static_cast<double>(side.point().position);
  if (changed(position_, side.point().position) && (now <= first_ || now > first_ + count_)) {
    first_ = now - (count_ / 2);
  }
  first_ = std::clamp(first_, 0.0, events_ - count_);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ThreadAxes axes{.first_warp = warp_.value_or(0), .warps = warp_ ? 1 : side.warps()};
  axes.lanes = static_cast<unsigned>(
      std::min<std::uint64_t>(side.launch()->block.count(), trace::warp_size));
  const float left =
      corner.x + std::round(text_width(axes.warps == 1 ? "thread 000" : "warp 00") + theme.px(7));
  const float top = corner.y + theme.px(5);
  axes.box = {{left, top},
              {std::max(corner.x + room.x - theme.px(6), left + 1),
               std::max(corner.y + room.y - theme.px(5), top + 1)}};
  const auto count = static_cast<Position>(count_);
  const auto most = static_cast<Position>((axes.box.max.x - left) / theme.px(3));
  axes.stretch = {static_cast<Position>(first_), count, std::clamp<Position>(most, 1, count)};
  return axes;
}

void ThreadPane::handle_mouse(replay::Player& player, std::size_t index, const ThreadAxes& axes) {
  const replay::Side& side = player.side(index);
  const ImGuiIO& io = ImGui::GetIO();
  const double per_pixel = count_ / axes.box.width();
  const bool released = ImGui::IsItemDeactivated();
  if (ImGui::IsItemActivated()) dragged_ = false;
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    dragged_ = true;
    first_ -= io.MouseDelta.x * per_pixel;
    return;
  }
  if (!ImGui::IsItemHovered()) return;
  const std::uint32_t thread = axes.thread_at(io.MousePos.y);
  const unsigned warp = thread / trace::warp_size;
  if (io.MousePos.x < axes.box.min.x) {
    if (side.warps() == 1) return;
    show_tooltip(warp_ ? "Click for all warps."
                       : fmt::format("Click for the threads of warp {}.", warp));
    if (released && !dragged_) warp_ = warp_ ? std::nullopt : std::optional(warp);
    return;
  }
  if (io.MouseWheel != 0) {
    zoom(std::pow(1.5, io.MouseWheel), first_ + ((io.MousePos.x - axes.box.min.x) * per_pixel));
  }
  const std::size_t column = axes.column_at(io.MousePos.x);
  const Position event = event_at(chart_, axes.stretch, warp, column);
  show_tooltip(place_text(side, chart_.cell(warp, column), event, thread));
  if (!released || dragged_) return;
  player.seek(index, side.moment_at(event + 1));
  if (side.event()->warp == warp && replay::has_thread(side.lanes(), thread))
    player.chosen_thread = thread;
}

void ThreadPane::draw(const Theme& theme, replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  if (changed(block_, BlockKey(side))) open_block(player, index);
  if (events_ == 0) return placeholder(theme, "Nothing was recorded of this block.");
  draw_heading(theme, player, index);
  const ThreadAxes axes = place(theme, side);
  if (changed(charted_, std::optional(axes.stretch))) chart_ = ThreadChart(side, axes.stretch);
  if (changed(rows_key_, std::optional(std::tuple(axes, theme.kind(), theme.scale()))))
    rows_ = ThreadRows(theme, chart_, axes);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("chart", {axes.box.max.x - corner.x, axes.box.max.y - corner.y});
  mark(index == 0 ? "threads/left" : "threads/right", axes.box.min, axes.box.max);
  paint_threads(theme, side, chart_, axes, rows_, nearest_race(side));
  draw_extent(theme, axes);
  handle_mouse(player, index, axes);
}

class ThreadsView final : public View {
 public:
  void draw(const Theme& theme, replay::Player& player) override {
    const FontScope font(theme.fonts().text, small_size);
    const auto flags = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    above_legend(theme, entries(theme, player), [&] {
      blocks_side_by_side(theme, player, [&](std::size_t side) {
        pane("threads", {}, [&] { panes_[side].draw(theme, player, side); }, flags);
      });
    });
  }

 private:
  [[nodiscard]] std::vector<LegendEntry> entries(const Theme& theme,
                                                 const replay::Player& player) const {
    std::vector<ThreadChart::Cell> totals;
    for (std::size_t side = 0; side < player.shown(); ++side) {
      if (player.side(side).block() != nullptr) totals.push_back(panes_[side].chart().total());
    }
    return thread_legend(theme, totals);
  }

  std::array<ThreadPane, replay::Player::max_sides> panes_;
};

}  // namespace

std::unique_ptr<View> make_threads_view() { return std::make_unique<ThreadsView>(); }

}  // namespace smemlab::gui

#include "gui/views/costs/time_plot.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/box.h"

namespace smemlab::gui {
namespace {

using trace::Timing;

/// Inside a plot. The bar spans `width` from `left`.
void draw_bar(const Theme& theme, const Timing& timing, double left, double width, ImU32 fill) {
  ImDrawList& list = *ImPlot::GetPlotDrawList();
  const Box bar{ImPlot::PlotToPixels(left, timing.median_us),
                ImPlot::PlotToPixels(left + width, 0)};
  list.AddRectFilled(bar.min, {bar.max.x - 1, bar.max.y}, fill);
  if (timing.busy) draw_hatch(list, bar.min, bar.max, theme.colours().error, theme.px(5));
  const float x = std::round(bar.centre().x);
  const float high = ImPlot::PlotToPixels(left, timing.high_us).y;
  const float low = ImPlot::PlotToPixels(left, timing.low_us).y;
  list.AddLine({x, low}, {x, high}, theme.colours().text, theme.px(1));
  for (const float y : {low, high})
    list.AddLine({x - theme.px(3), y}, {x + theme.px(3), y}, theme.colours().text, theme.px(1));
  const std::string text = duration_text(timing.median_us);
  if (text_width(text) <= bar.width())
    draw_text({x, high - theme.px(1)}, {0.5F, 1}, text, theme.colours().text);
}

/// Inside a plot. A sweep's times are of other runs than the traced one, so only others seek.
void handle_bar(replay::Player& player, const TimeRow& row, std::size_t side) {
  const Timing* timing = row.sides[side];
  if (timing == nullptr) return;
  show_tooltip(timing_text(*timing));
  if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !timing->parameters.empty()) return;
  const auto& blocks = player.side(side).trace().blocks;
  const auto block = std::ranges::find(blocks, timing->launch, &trace::Block::launch);
  if (block != blocks.end())
    player.seek(side, {block->launch, block->index, block->activity.end()});
}

}  // namespace

ImU32 side_fill(const Theme& theme, std::size_t side) { return theme.category(side == 0 ? 1 : 4); }

void draw_time_plot(const Theme& theme, replay::Player& player, const TimeTable& table,
                    ImVec2 size) {
  constexpr double filled = 0.88;
  std::vector<std::string> names;
  double top = 0;
  const auto fitting = static_cast<std::size_t>(std::max(size.x / theme.px(70), 1.0F));
  const std::size_t count = std::min(table.rows.size(), fitting);
  for (const TimeRow& row : std::span(table.rows).first(count)) {
    std::string name =
        table.parameter.empty() ? row.name : fmt::format("{} = {}", table.parameter, row.name);
    const float room = (size.x - theme.px(60)) / static_cast<float>(count);
    names.push_back(text_width(name) < room ? name : elide(row.name, room - theme.px(6)));
    for (const Timing* timing : row.sides)
      top = std::max(top, timing == nullptr ? 0 : timing->high_us);
  }
  std::vector<const char*> labels;
  std::vector<double> ticks;
  for (const std::string& name : names) {
    ticks.push_back(static_cast<double>(labels.size()));
    labels.push_back(name.c_str());
  }
  if (!ImPlot::BeginPlot("##times", size, ImPlotFlags_CanvasOnly | ImPlotFlags_NoFrame)) return;
  const float line = ImGui::GetFontSize();
  const double headroom = 1 + (1.3 * line / std::max(size.y - (3.3F * line), line));
  ImPlot::SetupAxes(
      nullptr, "\u00b5s",
      ImPlotAxisFlags_NoGridLines | ImPlotAxisFlags_NoTickMarks | ImPlotAxisFlags_NoHighlight,
      ImPlotAxisFlags_NoHighlight);
  ImPlot::SetupAxesLimits(-0.5, static_cast<double>(count) - 0.5, 0, std::max(top, 1e-3) * headroom,
                          ImPlotCond_Always);
  ImPlot::SetupAxisTicks(ImAxis_X1, ticks.data(), static_cast<int>(count), labels.data());
  ImPlot::PushPlotClipRect();
  const double width = std::min(filled / static_cast<double>(player.shown()),
                                theme.px(110) * static_cast<double>(count) / size.x);
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t side = 0; side < player.shown(); ++side) {
      const double left =
          ticks[row] +
          (width * (static_cast<double>(side) - (static_cast<double>(player.shown()) / 2)));
      if (const Timing* timing = table.rows[row].sides[side])
        draw_bar(theme, *timing, left, width, side_fill(theme, side));
      const double mouse = ImPlot::GetPlotMousePos().x;
      if (ImPlot::IsPlotHovered() && mouse >= left && mouse < left + width)
        handle_bar(player, table.rows[row], side);
    }
  }
  ImPlot::PopPlotClipRect();
  ImPlot::EndPlot();
}

}  // namespace smemlab::gui

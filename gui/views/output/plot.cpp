#include "gui/views/output/plot.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>

#include "gui/theme/widgets.h"
#include "gui/views/output/show_value.h"
#include "gui/views/panes.h"

namespace smemlab::gui {

using replay::Buffer;
using replay::Output;

/// Many values become the least and the greatest of each run, so that no spike is lost.
void OutputPlot::prepare(const Output& output) {
  constexpr std::size_t most_runs = 1024;
  const auto [first, end] = shown_;
  const std::size_t run = ((end - first) / most_runs) + 1;
  const auto add = [](Series& series, const Buffer& buffer, std::size_t index) {
    series.x.push_back(static_cast<double>(index) / static_cast<double>(buffer.fields()));
    series.y.push_back(buffer.number(index));
  };
  lines_ = {};
  differences_ = {};
  for (std::size_t side = 0; side < output.buffers.size(); ++side) {
    const auto& buffer = output.buffers[side];
    for (std::size_t start = first; buffer && start < std::min(end, buffer->size()); start += run) {
      const std::size_t stop = std::min({start + run, end, buffer->size()});
      std::size_t least = start;
      std::size_t greatest = start;
      for (std::size_t index = start + 1; index < stop; ++index) {
        if (buffer->number(index) < buffer->number(least)) least = index;
        if (buffer->number(index) > buffer->number(greatest)) greatest = index;
      }
      add(lines_[side], *buffer, std::min(least, greatest));
      if (least != greatest) add(lines_[side], *buffer, std::max(least, greatest));
      if (side == 0 && output.differs(start, stop)) {
        add(differences_, *buffer, *std::ranges::lower_bound(output.differences, start));
      }
    }
  }
}

void OutputPlot::draw(const Theme& theme, const replay::Player& player, const Output& output) {
  const FontScope font(theme.fonts().text, small_size);
  const auto colour = [](ImU32 packed) { return ImGui::ColorConvertU32ToFloat4(packed); };
  const auto fields = static_cast<double>(output.model().fields());
  const auto size = static_cast<double>(output.size());
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImVec2(theme.px(8), theme.px(5)));
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotMinSize, ImVec2(1, 1));
  ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0, 0.15F));
  if (ImPlot::BeginPlot("##values", {-1, -1},
                        ImPlotFlags_NoMenus | ImPlotFlags_NoFrame | ImPlotFlags_NoMouseText)) {
    ImPlot::SetupAxes(nullptr, nullptr, 0, ImPlotAxisFlags_AutoFit);
    ImPlot::SetupAxisLimits(ImAxis_X1, -0.5, (size / fields) - 0.5,
                            opened_ ? ImPlotCond_Once : ImPlotCond_Always);
    ImPlot::SetupAxisLimitsConstraints(ImAxis_X1, -0.5, std::max(size / fields, 1.0) - 0.5);
    ImPlot::SetupLegend(ImPlotLocation_East,
                        ImPlotLegendFlags_Outside | ImPlotLegendFlags_NoButtons);
    opened_ = true;
    const ImPlotRange limits = ImPlot::GetPlotLimits().X;
    const auto index_at = [&](double x) {
      return static_cast<std::size_t>(std::clamp(x * fields, 0.0, size));
    };
    if (changed(shown_, {index_at(limits.Min - 1), index_at(limits.Max + 2)})) prepare(output);
    for (std::size_t side = output.buffers.size(); side-- > 0;) {
      std::string name = side_name(player, side);
      std::erase(name, '#');
      ImPlot::SetNextLineStyle(colour(side == 0 ? theme.colours().text : theme.category(0)),
                               theme.px(side == 0 ? 1.3F : 4));
      ImPlot::PlotLine(fmt::format("{}##{}", name, side).c_str(), lines_[side].x.data(),
                       lines_[side].y.data(), static_cast<int>(lines_[side].x.size()));
    }
    if (!differences_.x.empty()) {
      const ImVec4 error = colour(theme.colours().error);
      ImPlot::SetNextMarkerStyle(ImPlotMarker_Diamond, theme.px(3), error, 0, error);
      ImPlot::PlotScatter("differs", differences_.x.data(), differences_.y.data(),
                          static_cast<int>(differences_.x.size()));
    }
    if (ImPlot::IsPlotHovered())
      show_value(output, output.buffers[0] ? 0 : 1,
                 index_at(ImPlot::GetPlotMousePos().x + (0.5 / fields)));
    ImPlot::EndPlot();
  }
  ImPlot::PopStyleVar(3);
}

}  // namespace smemlab::gui

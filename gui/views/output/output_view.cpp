#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/output/image.h"
#include "gui/views/output/numbers.h"
#include "gui/views/output/plot.h"
#include "gui/views/output/printed.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/wording.h"
#include "replay/line_diff.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using replay::Output;

enum class Form : std::uint8_t { numbers, plot, image, text };
constexpr std::array form_titles = {"Numbers", "Plot", "Image", "Printed text"};

Form suited_form(const Output& output) {
  constexpr std::size_t few = 256;
  if (output.model().image_width() > 0)
    return output.size() <= few / 4 ? Form::numbers : Form::image;
  return output.size() <= few || output.model().fields() > 1 ? Form::numbers : Form::plot;
}

class OutputView : public View {
 public:
  void draw(const Theme& theme, replay::Player& player) override {
    std::array<std::shared_ptr<const trace::Trace>, 2> traces;
    for (std::size_t side = 0; side < player.shown(); ++side)
      traces[side] = player.side(side).shared();
    if (changed(traces_, traces)) open();
    draw_controls(theme);
    if (form() == Form::plot) return pictures_.plot.draw(theme, player, outputs_[chosen_]);
    side_by_side(theme, player, [&](std::size_t side) { draw_side(theme, player, side); });
  }

 private:
  struct Pictures {
    OutputNumbers numbers;
    OutputImage image;
    OutputPlot plot;
  };

  void open() {
    std::vector<const trace::Trace*> runs;
    for (const auto& trace : traces_) {
      if (trace == nullptr) continue;
      printed_[runs.size()] = Printed(trace->outcome);
      runs.push_back(trace.get());
    }
    if (runs.size() > 1) {
      auto [left, right] =
          replay::match_lines(runs[0]->outcome.standard_output, runs[1]->outcome.standard_output);
      printed_[0].partners = std::move(left);
      printed_[1].partners = std::move(right);
    }
    outputs_ = replay::pair_outputs(runs);
    if (outputs_.empty()) return;
    auto found = std::ranges::find(outputs_, wanted_title_, &Output::title);
    if (found == outputs_.end()) {
      found = std::ranges::find_if(outputs_,
                                   [](const Output& each) { return !each.differences.empty(); });
    }
    choose(found == outputs_.end() ? outputs_.size() - 1 : found - outputs_.begin());
  }

  void choose(std::size_t index) {
    chosen_ = index;
    pictures_ = {};
    const Output& output = outputs_[index];
    const std::size_t guess = output.model().image_width();
    const auto square =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(output.size()))));
    width_ = static_cast<int>(guess > 0 ? guess : std::max<std::size_t>(square, 1));
  }

  [[nodiscard]] Form form() const {
    return outputs_.empty() ? Form::text : wanted_form_.value_or(suited_form(outputs_[chosen_]));
  }

  void draw_controls(const Theme& theme) {
    if (outputs_.empty()) return label("The program copied no buffer back.", theme.colours().muted);
    const FontScope font(theme.fonts().text, small_size);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {theme.px(5), theme.px(2)});
    if (begin_combo("##buffer", outputs_[chosen_].title, theme.px(150))) {
      for (std::size_t index = 0; index < outputs_.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (selectable(outputs_[index].title, index == chosen_)) {
          wanted_title_ = outputs_[index].title;
          choose(index);
        }
        ImGui::PopID();
      }
      ImGui::EndCombo();
    }
    tooltip("The buffers that the program copied back");
    for (std::size_t index = 0; index < form_titles.size(); ++index) {
      ImGui::SameLine();
      if (ImGui::RadioButton(form_titles[index], form() == static_cast<Form>(index))) {
        wanted_form_ = static_cast<Form>(index);
      }
      mark(fmt::format("output/{}", form_titles[index]));
    }
    if (form() == Form::image) {
      ImGui::SameLine();
      ImGui::SetNextItemWidth(theme.px(72));
      ImGui::DragInt("##width", &width_, 0.2F, 1, 1 << 16, "%d wide", ImGuiSliderFlags_AlwaysClamp);
      tooltip("Values in a row of the image. Drag, or double-click to type.");
    }
    ImGui::PopStyleVar();
    same_line_if_fits(theme.px(300));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + theme.px(1));
    draw_legend(theme);
  }

  void draw_legend(const Theme& theme) {
    using Mark = LegendEntry::Mark;
    const Output& output = outputs_[chosen_];
    const bool compared = output.buffers.size() > 1 && output.buffers[0] && output.buffers[1];
    const std::string all =
        (output.model().cut() ? "the first " : "") + counted(output.size(), "value");
    std::vector<LegendEntry> entries;
    if (!output.differences.empty()) {
      entries.push_back({Mark::corner, theme.colours().error,
                         fmt::format("the sides differ in {} of {}",
                                     with_commas(output.differences.size()), all)});
    } else {
      entries.push_back(
          {Mark::fill, theme.colours().control, all + (compared ? ", equal on both sides" : "")});
    }
    if (form() == Form::image) {
      const auto [low, high] = pictures_.image.range(output);
      entries.push_back({Mark::ramp, 0, compact_number(low, 6), compact_number(high, 6)});
    }
    legend(theme, entries);
  }

  void draw_side(const Theme& theme, const replay::Player& player, std::size_t side) {
    const trace::Trace& trace = player.side(side).trace();
    side_heading(theme, player, side);
    {
      const FontScope font(theme.fonts().code);
      elided_label(form() == Form::text ? fmt::format("exit status {}", trace.outcome.exit_code)
                                        : printed_[side].summary(),
                   ImGui::GetContentRegionAvail().x, theme.colours().muted);
    }
    if (form() == Form::text) {
      return pane(
          "text", {}, [&] { printed_[side].draw(theme); }, ImGuiWindowFlags_HorizontalScrollbar);
    }
    const Output& output = outputs_[chosen_];
    if (!output.buffers[side]) return placeholder(theme, "This side didn't copy that buffer back.");
    if (form() == Form::image)
      return pictures_.image.draw(theme, output, side, static_cast<std::size_t>(width_));
    pane("numbers", {}, [&] { pictures_.numbers.draw(theme, trace.program, output, side); });
  }

  std::array<std::shared_ptr<const trace::Trace>, 2> traces_;
  std::array<Printed, 2> printed_;
  std::vector<Output> outputs_;
  std::size_t chosen_ = 0;
  int width_ = 1;
  Pictures pictures_;

  // The user's choices outlast a new run.
  std::string wanted_title_;
  std::optional<Form> wanted_form_;
};

}  // namespace

std::unique_ptr<View> make_output_view() { return std::make_unique<OutputView>(); }

}  // namespace smemlab::gui

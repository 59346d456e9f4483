#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "scene/canvas.h"
#include "scene/controls.h"
#include "scene/sides.h"
#include "scene/views/output/image.h"
#include "scene/views/output/numbers.h"
#include "scene/views/output/plot.h"
#include "scene/views/output/printed.h"
#include "scene/wording.h"
#include "source/diff/line_diff.h"
#include "support/text.h"

namespace smemlab::scene {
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
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    std::array<std::shared_ptr<const model::Trace>, 2> traces;
    for (std::size_t side = 0; side < player.shown(); ++side)
      traces[side] = player.side(side).shared();
    if (changed(traces_, traces)) open();
    add_heading(canvas, box);
    if (form() == Form::plot) return pictures_.plot.add(canvas, player, outputs_[chosen_], box);
    side_by_side(canvas, player, box,
                 [&](std::size_t side, Box column) { add_side(canvas, player, side, column); });
  }

 private:
  struct Pictures {
    OutputNumbers numbers;
    OutputImage image;
    OutputPlot plot;
  };

  void open() {
    std::vector<const model::Trace*> runs;
    for (const auto& trace : traces_) {
      if (trace == nullptr) continue;
      printed_[runs.size()] = Printed(trace->outcome);
      runs.push_back(trace.get());
    }
    if (runs.size() > 1) {
      auto [left, right] =
          source::match_lines(runs[0]->outcome.standard_output, runs[1]->outcome.standard_output);
      printed_[0].partners = std::move(left);
      printed_[1].partners = std::move(right);
    }
    // Only a kernel's parameter gives a buffer its name and its type.
    ran_kernel_ = std::ranges::any_of(runs, [](auto* run) { return !run->launches.empty(); });
    outputs_ = ran_kernel_ ? replay::pair_outputs(runs) : std::vector<Output>();
    if (outputs_.empty()) return;
    auto found = std::ranges::find(outputs_, wanted_title_, &Output::title);
    if (found == outputs_.end()) {
      found = std::ranges::find_if(outputs_,
                                   [](const Output& each) { return !each.differences.empty(); });
    }
    only_text_differs_ =
        runs.size() > 1 && runs[0]->outcome.standard_output != runs[1]->outcome.standard_output &&
        std::ranges::all_of(outputs_, [](const Output& each) { return each.differences.empty(); });
    choose(found == outputs_.end() ? outputs_.size() - 1 : found - outputs_.begin());
  }

  void choose(std::size_t index) {
    chosen_ = index;
    pictures_ = {};
    const Output& output = outputs_[index];
    const std::size_t guess = output.model().image_width();
    const auto square =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(output.size()))));
    width_ = static_cast<double>(guess > 0 ? guess : std::max<std::size_t>(square, 1));
  }

  [[nodiscard]] Form form() const {
    if (outputs_.empty()) return Form::text;
    return wanted_form_.value_or(only_text_differs_ ? Form::text : suited_form(outputs_[chosen_]));
  }

  [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(width_); }

  /// The choice of buffer and form, and the legend.
  void add_heading(Canvas& canvas, Box& box) {
    const float height = std::round(canvas.px(control_height));
    Box line = box.take_top(height);
    if (outputs_.empty()) {
      canvas.label(line, ran_kernel_ ? "The program copied no buffer back." : "No kernel ran.",
                   canvas.colours().muted);
      return;
    }
    if (canvas.medium().interactive) {
      add_controls(canvas, line);
    } else {
      const FontScope font(canvas, form() == Form::text ? Font::bold : Font::code_bold);
      canvas.label(line, form() == Form::text ? form_titles.back() : outputs_[chosen_].title,
                   canvas.colours().text);
    }
    line.take_left(canvas.px(8));
    if (form() != Form::text)
      add_legend(canvas, legend(canvas), line.width() < canvas.px(380) ? box : line);
    box.take_top(std::round(canvas.px(4)));
  }

  void add_controls(Canvas& canvas, Box& line) {
    Menu buffers{"output/buffer",
                 outputs_[chosen_].title,
                 "The buffers that the program copied back",
                 {},
                 chosen_};
    for (const Output& output : outputs_) buffers.choices.push_back(output.title);
    buffers.choose = [this](std::size_t index) {
      wanted_title_ = outputs_[index].title;
      choose(index);
    };
    add_menu(canvas, line, Edge::left, line.width() < canvas.px(480) ? 70 : 150,
             std::move(buffers));
    for (std::size_t index = 0; index < form_titles.size(); ++index) {
      const auto each = static_cast<Form>(index);
      add_option(canvas, line, fmt::format("output/{}", form_titles[index]), form_titles[index],
                 form() == each, [this, each] { wanted_form_ = each; });
    }
    if (form() == Form::image) add_menu(canvas, line, Edge::left, 84, width_menu());
  }

  /// Offers the widths that leave no row unfinished.
  Menu width_menu() {
    constexpr std::size_t widest = 4096;
    const std::size_t size = outputs_[chosen_].size();
    Menu menu{"output/width", fmt::format("{} wide", width()),
              "Values in a row of the image. Choose, or drag."};
    std::vector<std::size_t> widths;
    for (std::size_t each = 1; each <= std::min(size, widest); ++each) {
      if (size % each == 0) widths.push_back(each);
    }
    for (const std::size_t each : widths) menu.choices.push_back(fmt::format("{} wide", each));
    menu.chosen = std::ranges::find(widths, width()) - widths.begin();
    menu.choose = [this, widths](std::size_t index) {
      width_ = static_cast<double>(widths[index]);
    };
    menu.slide = [this](float pixels) { width_ = std::clamp(width_ + (pixels / 5), 1.0, 65536.0); };
    return menu;
  }

  std::vector<LegendEntry> legend(Canvas& canvas) {
    using Mark = LegendEntry::Mark;
    const Output& output = outputs_[chosen_];
    const bool compared = output.buffers.size() > 1 && output.buffers[0] && output.buffers[1];
    const std::string all =
        (output.model().cut() ? "the first " : "") + counted(output.size(), "value");
    std::vector<LegendEntry> entries;
    if (!output.differences.empty()) {
      entries.push_back({Mark::corner, canvas.colours().error,
                         fmt::format("the sides differ in {} of {}",
                                     with_commas(output.differences.size()), all)});
    } else {
      entries.push_back(
          {Mark::fill, canvas.colours().control, all + (compared ? ", equal on both sides" : "")});
    }
    if (form() == Form::image) {
      const auto [low, high] = pictures_.image.range(output);
      entries.push_back({Mark::ramp, 0, compact_number(low, 6), compact_number(high, 6)});
    }
    return entries;
  }

  void add_side(Canvas& canvas, const replay::Player& player, std::size_t side, Box box) {
    const model::Trace& trace = player.side(side).trace();
    Box line = box.take_top(canvas.font_size() + std::round(canvas.px(4)));
    add_side_name(canvas, player, side, line);
    {
      const FontScope font(canvas, Font::code);
      canvas.label(line,
                   form() == Form::text ? fmt::format("exit status {}", trace.outcome.exit_code)
                                        : printed_[side].summary(),
                   canvas.colours().muted);
    }
    if (form() == Form::text) return printed_[side].add(canvas, box);
    const Output& output = outputs_[chosen_];
    if (!output.buffers[side]) return canvas.remark(box, "This side didn't copy that buffer back.");
    if (form() == Form::image) return pictures_.image.add(canvas, output, side, width(), box);
    pictures_.numbers.add(canvas, trace.program, output, side, box);
  }

  std::array<std::shared_ptr<const model::Trace>, 2> traces_;
  std::array<Printed, 2> printed_;
  std::vector<Output> outputs_;
  bool ran_kernel_ = false;
  std::size_t chosen_ = 0;
  double width_ = 1;
  Pictures pictures_;

  // The user's choices outlast a new run.
  std::string wanted_title_;
  std::optional<Form> wanted_form_;
  bool only_text_differs_ = false;
};

}  // namespace

std::unique_ptr<View> make_output_view() { return std::make_unique<OutputView>(); }

}  // namespace smemlab::scene

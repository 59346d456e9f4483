#include "scene/views/output/plot.h"

#include <limits>

#include "scene/value_axis.h"
#include "scene/views/output/value_tip.h"

namespace smemlab::scene {

using replay::Output;

/// Many values become the least and the greatest of each run, so that no spike is lost.
void OutputPlot::prepare(const Output& output) {
  constexpr std::size_t most_runs = 1024;
  const auto [first, end] = prepared_;
  const std::size_t run = ((end - first) / most_runs) + 1;
  lines_ = {};
  differences_ = {};
  low_ = std::numeric_limits<double>::infinity();
  high_ = -low_;
  for (std::size_t side = 0; side < output.buffers.size(); ++side) {
    const auto& buffer = output.buffers[side];
    for (std::size_t start = first; buffer && start < std::min(end, buffer->size()); start += run) {
      const std::size_t stop = std::min({start + run, end, buffer->size()});
      std::size_t least = start;
      std::size_t greatest = start;
      for (std::size_t index = start; index < stop; ++index) {
        const double number = buffer->number(index);
        if (number < buffer->number(least)) least = index;
        if (number > buffer->number(greatest)) greatest = index;
        if (std::isfinite(number))
          std::tie(low_, high_) = std::pair(std::min(low_, number), std::max(high_, number));
      }
      lines_[side].push_back(std::min(least, greatest));
      if (least != greatest) lines_[side].push_back(std::max(least, greatest));
      if (side == 0 && output.differs(start, stop)) {
        differences_.push_back(*std::ranges::lower_bound(output.differences, start));
      }
    }
  }
  if (low_ > high_) low_ = high_ = 0;
  const double margin =
      low_ == high_ ? std::max(std::abs(low_) / 10, 1.0) : (high_ / 12) - (low_ / 12);
  low_ -= margin;
  high_ += margin;
}

void OutputPlot::add_target(Canvas& canvas, const Output& output, Box box) {
  const auto index_at = [this, box](Point at) {
    return first_ + (count_ * (at.x - box.min.x) / box.width());
  };
  const auto zoom = [this, index_at, size = static_cast<double>(output.size())](Point at,
                                                                                Point turned) {
    const double pivot = index_at(at);
    const double count = std::clamp(count_ / std::pow(1.3, turned.y), std::min(4.0, size), size);
    first_ = pivot - ((pivot - first_) * count / count_);
    count_ = count;
  };
  canvas.target(
      {.box = box,
       .name = "output/plot",
       .tip =
           [&output, index_at](Point at) {
             return value_tip(output, output.buffers[0] ? 0 : 1,
                              static_cast<std::size_t>(index_at(at)));
           },
       .double_click = [this](Point) { count_ = 0; },
       .drag = [this, box](Point, Point moved) { first_ -= count_ * moved.x / box.width(); },
       .wheel = zoom});
}

void OutputPlot::add(Canvas& canvas, const replay::Player& player, const Output& output, Box box) {
  if (output.size() == 0) return;
  const FontScope font(canvas, Font::text, small_size);
  const Palette& colours = canvas.colours();
  const auto size = static_cast<double>(output.size());
  if (count_ == 0) count_ = size;
  first_ = std::clamp(first_, 0.0, size - count_);
  if (changed(prepared_, {static_cast<std::size_t>(std::max(first_ - 1, 0.0)),
                          static_cast<std::size_t>(std::min(first_ + count_ + 2, size))})) {
    prepare(output);
  }
  const std::vector<std::size_t> sides = sides_shown(canvas, player);
  const auto colour_of = [&](std::size_t side) {
    return side == 0 ? colours.text : canvas.category(0);
  };
  std::vector<LegendEntry> entries;
  for (const std::size_t side : sides) {
    if (sides.size() > 1)
      entries.push_back({LegendEntry::Mark::fill, colour_of(side), side_name(player, side)});
  }
  add_legend(canvas, entries, box);
  const float indices = box.take_bottom(canvas.font_size() + canvas.px(3)).max.y;
  const ValueAxis axis(canvas, box, low_, high_);
  const auto x_of = [&](double index) {
    return box.min.x + static_cast<float>((index + 0.5 - first_) / count_ * box.width());
  };
  const auto fields = static_cast<double>(output.model().fields());
  for (const double element : round_numbers(first_ / fields, (first_ + count_ - 1) / fields,
                                            box.width() / canvas.px(70), 1)) {
    const std::string text = fmt::format("{:.0f}", element);
    const float x = std::min(x_of(element * fields), box.max.x - (canvas.text_width(text) / 2));
    canvas.text({x, indices}, {0.5F, 1}, text, colours.muted);
  }
  canvas.outline(box.min, box.max, colours.border);
  const auto point_of = [&](std::size_t side, std::size_t index) {
    return Point{x_of(static_cast<double>(index)), axis.y(output.buffers[side]->number(index))};
  };
  canvas.clipped(box, [&] {
    for (const std::size_t side : std::views::reverse(sides)) {
      Path line{{}, colour_of(side), canvas.px(side == 0 ? 1.3F : 4)};
      for (const std::size_t index : lines_[side]) {
        if (!std::isnan(output.buffers[side]->number(index)))
          line.points.push_back(point_of(side, index));
      }
      canvas.add(std::move(line));
    }
    for (const std::size_t index : sides[0] == 0 ? differences_ : Series{}) {
      const auto [x, y] = point_of(0, index);
      const float reach = canvas.px(3);
      canvas.add(
          Path{{{x, y - reach}, {x + reach, y}, {x, y + reach}, {x - reach, y}}, colours.error});
    }
  });
  add_target(canvas, output, box);
}

}  // namespace smemlab::scene

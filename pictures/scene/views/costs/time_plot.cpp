#include "scene/views/costs/time_plot.h"

#include "scene/value_axis.h"

namespace smemlab::scene {
namespace {

using model::Timing;

/// A sweep's times are of other runs than the traced one, so only others lead anywhere.
void seek_launch(replay::Player& player, std::size_t side, const Timing& timing) {
  const auto& blocks = player.side(side).trace().blocks;
  const auto block = std::ranges::find(blocks, timing.launch, &model::Block::launch);
  if (!timing.parameters.empty() || block == blocks.end()) return;
  player.seek(side, {block->launch, block->index, block->activity.end()});
}

void add_time_bar(Canvas& canvas, const Timing& timing, const ValueAxis& axis, Box slot,
                  Colour fill) {
  const Colour ink = canvas.colours().text;
  const Box bar{{slot.min.x, std::round(axis.y(timing.median_us))}, {slot.max.x - 1, slot.max.y}};
  canvas.fill(bar.min, bar.max, fill);
  if (timing.busy) canvas.hatch(bar.min, bar.max, canvas.colours().error, canvas.px(5));
  const float x = std::round(bar.centre().x);
  const float high = std::round(axis.y(timing.high_us));
  const float low = std::round(axis.y(timing.low_us));
  canvas.line({x, low}, {x, high}, ink, canvas.px(1));
  for (const float y : {low, high})
    canvas.line({x - canvas.px(3), y}, {x + canvas.px(3), y}, ink, canvas.px(1));
  const std::string text = duration_text(timing.median_us);
  if (canvas.text_width(text) <= bar.width())
    canvas.text({x, high - canvas.px(1)}, {0.5F, 1}, text, ink);
}

}  // namespace

Colour side_fill(Canvas& canvas, std::size_t side) { return canvas.category(side == 0 ? 1 : 4); }

void add_time_plot(Canvas& canvas, replay::Player& player, const TimeTable& table, Box box) {
  const std::vector<std::size_t> sides = sides_shown(canvas, player);
  const auto fitting = static_cast<std::size_t>(std::max(box.width() / canvas.px(70), 1.0F));
  const auto rows = std::span(table.rows).first(std::min(table.rows.size(), fitting));
  double top = 1e-3;
  for (const TimeRow& row : rows) {
    for (const Timing* timing : row.sides)
      top = std::max(top, timing == nullptr ? 0 : timing->high_us);
  }
  const float line = canvas.font_size();
  const Box names = box.take_bottom(line + canvas.px(4));
  canvas.text(box.take_top(line).min, {}, "\u00b5s", canvas.colours().muted);
  const ValueAxis axis(canvas, box, 0, top);
  const float pitch = box.width() / static_cast<float>(rows.size());
  const float width =
      std::round(std::min(0.88F * pitch / static_cast<float>(sides.size()), canvas.px(110)));
  for (const TimeRow& row : rows) {
    Box group = box.take_left(pitch);
    const std::string name =
        table.parameter.empty() ? row.name : fmt::format("{} = {}", table.parameter, row.name);
    const float room = pitch - canvas.px(6);
    canvas.text({group.centre().x, names.max.y}, {0.5F, 1},
                canvas.text_width(name) < room ? name : canvas.elide(row.name, room),
                canvas.colours().text);
    group.min.x = std::round(group.centre().x - (width * static_cast<float>(sides.size()) / 2));
    for (const std::size_t side : sides) {
      const Box slot = group.take_left(width);
      const Timing* timing = row.sides[side];
      if (timing == nullptr) continue;
      add_time_bar(canvas, *timing, axis, slot, side_fill(canvas, side));
      canvas.target(
          {.box = slot,
           .tip = [timing](Point) { return timing_text(*timing); },
           .click = [&player, side, timing](Point) { seek_launch(player, side, *timing); }});
    }
  }
}

}  // namespace smemlab::scene

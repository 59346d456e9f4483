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
                  Colour fill, const std::string& label) {
  const Colour ink = canvas.colours().text;
  const Box bar{{slot.min.x, std::round(axis.y(timing.median_us))},
                {std::max(slot.max.x - 1, slot.min.x + 1), slot.max.y}};
  canvas.fill(bar.min, bar.max, fill);
  if (timing.busy) canvas.hatch(bar.min, bar.max, canvas.colours().error, canvas.px(5));
  const float x = std::round(bar.centre().x);
  const float high = std::round(axis.y(timing.high_us));
  const float low = std::round(axis.y(timing.low_us));
  canvas.line({x, low}, {x, high}, ink, canvas.px(1));
  for (const float y : {low, high})
    canvas.line({x - canvas.px(3), y}, {x + canvas.px(3), y}, ink, canvas.px(1));
  if (!label.empty()) canvas.text({x, high - canvas.px(2)}, {0.5F, 1}, label, ink);
}

/// In microseconds, which the axis says.
std::string bar_label(const Timing& timing) {
  return timing.median_us < 100 ? fmt::format("{:.3g}", timing.median_us)
                                : fmt::format("{:.0f}", timing.median_us);
}

float bar_width(const Canvas& canvas, float pitch, std::size_t sides) {
  return std::min(0.88F * pitch / static_cast<float>(sides), canvas.px(110));
}

/// Below the groups of bars. Where they are too close for that, only some are named.
void add_row_names(Canvas& canvas, const TimeTable& table, Box line) {
  const float pitch = line.width() / static_cast<float>(table.rows.size());
  float widest = 0;
  for (const TimeRow& row : table.rows) widest = std::max(widest, canvas.text_width(row.name));
  const float room = std::min(std::min(widest, canvas.px(120)) + canvas.px(6), line.width());
  const auto step = static_cast<std::size_t>(std::ceil(room / std::max(pitch, 0.01F)));
  float free = line.min.x - room;
  for (std::size_t index = 0; index < table.rows.size(); index += std::max<std::size_t>(step, 1)) {
    const std::string name =
        canvas.elide(table.rows[index].name, std::max(room, pitch) - canvas.px(6));
    const float half = canvas.text_width(name) / 2;
    const float x =
        std::min(line.min.x + (pitch * (static_cast<float>(index) + 0.5F)), line.max.x - half);
    if (x - half < free) continue;
    canvas.text({x, line.max.y}, {0.5F, 1}, name, canvas.colours().text);
    free = x + half + canvas.px(3);
  }
}

}  // namespace

Colour side_fill(Canvas& canvas, std::size_t side) { return canvas.category(side == 0 ? 1 : 4); }

bool bars_have_labels(const Canvas& canvas, const TimeTable& table, std::size_t sides,
                      float width) {
  const float pitch =
      (width - canvas.text_width("0000000")) / static_cast<float>(table.rows.size());
  return std::ranges::all_of(table.rows, [&](const TimeRow& row) {
    return canvas.text_width(row.name) + canvas.px(6) <= std::min(pitch, canvas.px(126)) &&
           std::ranges::all_of(row.sides, [&](const Timing* timing) {
             return timing == nullptr ||
                    canvas.text_width(bar_label(*timing)) <= bar_width(canvas, pitch, sides);
           });
  });
}

void add_time_plot(Canvas& canvas, replay::Player& player, const TimeTable& table, Box box) {
  const std::vector<std::size_t> sides = sides_shown(canvas, player);
  const bool labelled = bars_have_labels(canvas, table, sides.size(), box.width());
  double top = 1e-3;
  for (const TimeRow& row : table.rows) {
    for (const Timing* timing : row.sides)
      top = std::max(top, timing == nullptr ? 0 : timing->high_us);
  }
  const float line = canvas.font_size();
  const Box title = box.take_bottom(table.parameter.empty() ? 0 : line + canvas.px(2));
  Box names = box.take_bottom(line + canvas.px(4));
  Box unit = box.take_top(line);
  canvas.label(unit, "microseconds", canvas.colours().muted);
  box.take_top(labelled ? line + canvas.px(4) : canvas.px(4));
  const ValueAxis axis(canvas, box, 0, top);
  names.min.x = box.min.x;
  add_row_names(canvas, table, names);
  if (!table.parameter.empty()) {
    canvas.text({names.centre().x, title.max.y}, {0.5F, 1},
                canvas.elide(table.parameter, names.width()), canvas.colours().muted);
  }
  const float pitch = box.width() / static_cast<float>(table.rows.size());
  const float width = bar_width(canvas, pitch, sides.size());
  for (const TimeRow& row : table.rows) {
    Box group = box.take_left(pitch);
    group.min.x = group.centre().x - (width * static_cast<float>(sides.size()) / 2);
    for (const std::size_t side : sides) {
      const Box slot = group.take_left(width);
      const Timing* timing = row.sides[side];
      if (timing == nullptr) continue;
      add_time_bar(canvas, *timing, axis, slot, side_fill(canvas, side),
                   labelled ? bar_label(*timing) : "");
      canvas.target(
          {.box = slot,
           .name = fmt::format("{}/{}", name_on_side("timing", side), row.name),
           .tip = [timing](Point) { return timing_text(*timing); },
           .click = [&player, side, timing](Point) { seek_launch(player, side, *timing); }});
    }
  }
}

}  // namespace smemlab::scene

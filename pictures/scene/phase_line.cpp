#include "scene/phase_line.h"

namespace smemlab::scene {

void PhaseLine::lay_out(Canvas& canvas, replay::Player& player, Box box) {
  const std::size_t leader = player.shown_leader();
  const replay::Side& side = player.side(leader);
  if (side.block() == nullptr) return;
  if (changed(block_, BlockKey(side))) phases_ = replay::phases_of(side);
  const Palette& colours = canvas.colours();

  const Box button = box.take_left(box.height());
  canvas.icon(player.playing() ? Icon::pause : Icon::play, button.centre(), canvas.px(24),
              colours.accent);
  canvas.target({.box = button,
                 .name = "phases/play",
                 .tip = [](Point) { return "Play this block, barrier by barrier (Space)"; },
                 .click =
                     [&player, leader](Point) {
                       player.lead(leader);
                       player.playing() ? player.pause() : player.play_phases();
                     },
                 .lights_up = true});

  const FontScope font(canvas, Font::text, text_size);
  const float left = box.min.x + canvas.px(36);
  const float pitch =
      std::max(box.max.x - canvas.px(40) - left, 1.0F) / static_cast<float>(phases_.size() - 1);
  const float y = std::round(box.min.y + canvas.px(13));
  const auto x_of = [&](float phase) { return std::round(left + (phase * pitch)); };
  const model::Position now = side.point().position;
  const auto current = static_cast<std::size_t>(
      std::ranges::lower_bound(phases_, now, {}, &replay::Phase::end) - phases_.begin());
  auto reached = static_cast<float>(current);
  if (current > 0)
    reached -= static_cast<float>(phases_[current].end - now) /
               static_cast<float>(phases_[current].end - phases_[current - 1].end);
  reached = std::min(reached + player.phase_progress().value_or(0),
                     static_cast<float>(phases_.size() - 1));

  canvas.line({left, y}, {x_of(static_cast<float>(phases_.size() - 1)), y}, colours.border,
              canvas.px(3));
  canvas.line({left, y}, {x_of(reached), y}, colours.accent, canvas.px(3));
  float widest = 1;
  for (const replay::Phase& phase : phases_ | std::views::take(64))
    widest = std::max(widest, canvas.text_width(phase.label));
  widest = std::min(widest, canvas.px(78));
  const auto every = static_cast<std::size_t>(std::ceil((widest + canvas.px(8)) / pitch));
  for (std::size_t phase = 0; phase < phases_.size(); phase += pitch < canvas.px(10) ? every : 1) {
    const float x = x_of(static_cast<float>(phase));
    canvas.disc({x, y}, canvas.px(4), phases_[phase].end <= now ? colours.accent : colours.border);
    if (phase % every != 0) continue;
    canvas.text({x, box.max.y - canvas.px(2)}, {0.5F, 1},
                canvas.elide(phases_[phase].label, widest),
                phase == current ? colours.text : colours.muted);
  }
  canvas.disc({x_of(reached), y}, canvas.px(8), colours.accent);

  const auto seek = [this, &player, leader, left, pitch](Point at) {
    const auto phase = static_cast<std::size_t>(
        std::clamp<std::int64_t>(std::lround((at.x - left) / pitch), 0, std::ssize(phases_) - 1));
    player.seek(leader, player.side(leader).moment_at(phases_[phase].end));
  };
  canvas.target(
      {.box = box, .name = "phases", .click = seek, .drag = [seek](Point at, Point) { seek(at); }});
}

}  // namespace smemlab::scene

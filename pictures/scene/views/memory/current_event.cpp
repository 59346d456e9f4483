#include "scene/views/memory/current_event.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "replay/faults.h"
#include "scene/views/memory/looks.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

/// One lane's box in the strip, its outline on the cell and the arrow between them.
void add_lane(Canvas& canvas, Box chip, std::optional<Box> cell, Colour colour, bool stressed) {
  canvas.fill(chip.min, chip.max, colour, canvas.px(2));
  if (!cell) return;
  // Pale edges keep the outline and the stressed arrow apart from a fill of their own colour.
  canvas.outline({cell->min.x + 1, cell->min.y + 1}, {cell->max.x - 2, cell->max.y - 2},
                 with_alpha(canvas.colours().panel, 0.8F));
  canvas.outline({cell->min.x - 1, cell->min.y - 1}, cell->max, colour, 0,
                 canvas.px(stressed ? 2.5F : 1.5F));
  const Point from{chip.centre().x, chip.max.y};
  const Point to{cell->centre().x, cell->min.y + canvas.px(1)};
  if (stressed) canvas.arrow(from, to, with_alpha(canvas.colours().panel, 0.8F), canvas.px(3.6F));
  canvas.arrow(from, to, with_alpha(colour, stressed ? 1 : 0.3F), canvas.px(stressed ? 1.8F : 1));
}

/// The thread that the eye should go to: a chosen one, else the first with the gravest fault.
std::uint32_t stressed_thread(const replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  if (player.follow.kind != replay::Follow::Kind::thread && !player.chosen_thread) {
    const model::LaneMask lanes =
        replay::gravest_lanes(*side.block(), side.point().position - 1) & side.lanes();
    if (lanes != 0) return (side.event()->warp * model::warp_size) + std::countr_zero(lanes);
  }
  return player.thread(index);
}

void add_access(Canvas& canvas, replay::Player& player, std::size_t side, Box strip,
                const AccessLocator& locate) {
  const Palette& colours = canvas.colours();
  const replay::Side& shown = player.side(side);
  const model::Event* event = shown.event();
  const Point start{strip.min.x, strip.centre().y};
  const float room = strip.width();
  const Colour colour = event->writes() ? colours.write : colours.read;
  const model::LaneMask followed = shown.lanes() & player.follow.lanes_of(*event);
  const model::LaneMask lanes = followed != 0 ? followed : shown.lanes();
  const bool one = std::has_single_bit(lanes);
  const std::string words = canvas.elide(
      (one ? lanes_text(shown, event->warp, lanes) : fmt::format("warp {}", event->warp)) + " " +
          (event->kind == model::EventKind::atomic ? "updates" : verb_text(event->kind, false)),
      room / 2);
  canvas.text(start, {0, 0.5F}, words, colour);

  const float left = start.x + std::min(room / 2, std::max(canvas.text_width(words) + canvas.px(6),
                                                           canvas.px(88)));
  const float pitch = std::min((strip.max.x - left) / model::warp_size, canvas.px(16));
  const auto chip = [&](std::uint32_t thread) {
    const float x = left + (pitch * static_cast<float>(thread % model::warp_size));
    return Box{{std::round(x), start.y - canvas.px(5)},
               {std::round(x + pitch) - 1, start.y + canvas.px(5)}};
  };
  const std::uint32_t first = event->warp * model::warp_size;
  const auto end = std::min<std::uint64_t>(first + model::warp_size, shown.launch()->block.count());
  for (std::uint32_t thread = first; thread < end; ++thread) {
    canvas.fill(chip(thread).min, chip(thread).max, colours.control, canvas.px(2));
  }
  const std::uint32_t stressed = stressed_thread(player, side);
  const model::Position position = shown.point().position;
  shown.block()->activity.for_each_access(*event, [&](const model::Access& access) {
    if (!replay::has_thread(lanes, access.thread)) return;
    const replay::FaultSet faults = replay::faults_of(*shown.block(), position - 1, access.thread);
    const bool wrong = fault_colour(canvas, faults) == colours.error ||
                       (faults != 0 && player.colouring == replay::Colouring::bank);
    add_lane(canvas, chip(access.thread), locate(access.address, event->width),
             wrong ? fault_colour(canvas, faults) : colour, access.thread == stressed);
    const auto tip = [&shown, position, faults, lane = access.thread - first](Point) {
      return event_text(shown, position, lane_bit(lane)) +
             (faults == 0 ? "" : ": " + faults_text(faults)) + "\nClick to follow this thread.";
    };
    const replay::Follow follow{replay::Follow::Kind::thread, access.thread};
    canvas.target({.box = chip(access.thread), .tip = tip, .click = [&player, follow](Point) {
                     player.follow = follow;
                   }});
  });
}

}  // namespace

void add_current_event(Canvas& canvas, replay::Player& player, std::size_t side, Box strip,
                       const AccessLocator& locate) {
  const FontScope font(canvas, Font::text, small_size);
  const replay::Side& shown = player.side(side);
  if (shown.event() != nullptr && shown.event()->is_shared_access()) {
    return add_access(canvas, player, side, strip, locate);
  }
  std::string words = event_text(shown, shown.point().position, shown.lanes());
  if (shown.point().position == shown.block()->activity.end()) {
    words = shown.block()->truncated ? "the rest of the block was not kept" : "the block's end";
  }
  canvas.text({strip.min.x, strip.centre().y}, {0, 0.5F}, canvas.elide(words, strip.width()),
              canvas.colours().muted);
}

}  // namespace smemlab::scene

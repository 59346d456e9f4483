#include "gui/views/memory/step.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "gui/views/memory/painter.h"
#include "gui/views/wording.h"
#include "replay/faults.h"

namespace smemlab::gui {
namespace {

/// One lane's box in the strip, its outline on the cell and the arrow between them.
void draw_lane(const Theme& theme, Box chip, std::optional<Box> cell, ImU32 colour, bool stressed) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(chip.min, chip.max, colour, theme.px(2));
  if (!cell) return;
  // Pale edges keep the outline and the stressed arrow apart from a fill of their own colour.
  list.AddRect({cell->min.x + 1, cell->min.y + 1}, {cell->max.x - 2, cell->max.y - 2},
               with_alpha(theme.colours().panel, 0.8F));
  list.AddRect({cell->min.x - 1, cell->min.y - 1}, cell->max, colour, 0, 0,
               theme.px(stressed ? 2.5F : 1.5F));
  const ImVec2 from{chip.centre().x, chip.max.y};
  const ImVec2 to{cell->centre().x, cell->min.y + theme.px(1)};
  if (stressed) draw_arrow(list, from, to, with_alpha(theme.colours().panel, 0.8F), theme.px(3.6F));
  draw_arrow(list, from, to, with_alpha(colour, stressed ? 1 : 0.3F),
             theme.px(stressed ? 1.8F : 1));
}

/// The thread that the eye should go to: a chosen one, else the first with the gravest fault.
std::uint32_t stressed_thread(const replay::Player& player, std::size_t index) {
  const replay::Side& side = player.side(index);
  if (player.follow.kind != replay::Follow::Kind::thread && !player.chosen_thread) {
    const trace::LaneMask lanes =
        replay::gravest_lanes(*side.block(), side.point().position - 1) & side.lanes();
    if (lanes != 0) return (side.event()->warp * trace::warp_size) + std::countr_zero(lanes);
  }
  return player.thread(index);
}

void draw_access(const Theme& theme, replay::Player& player, std::size_t side, Box strip,
                 const AccessLocator& locate) {
  const Palette& colours = theme.colours();
  const replay::Side& shown = player.side(side);
  const trace::Event* event = shown.event();
  const ImVec2 start{strip.min.x, strip.centre().y};
  const float room = strip.width();
  const ImU32 colour = event->writes() ? colours.write : colours.read;
  const bool one = std::has_single_bit(shown.lanes());
  const std::string words = elide(
      (one ? lanes_text(shown, event->warp, shown.lanes()) : fmt::format("warp {}", event->warp)) +
          " " +
          (event->kind == trace::EventKind::atomic ? "updates" : verb_text(event->kind, false)),
      room / 2);
  draw_text(start, {0, 0.5F}, words, colour);

  const float left =
      start.x + std::min(room / 2, std::max(text_width(words) + theme.px(6), theme.px(88)));
  const float pitch = std::min((strip.max.x - left) / trace::warp_size, theme.px(16));
  const auto chip = [&](std::uint32_t thread) {
    const float x = left + (pitch * static_cast<float>(thread % trace::warp_size));
    return Box{{std::round(x), start.y - theme.px(5)},
               {std::round(x + pitch) - 1, start.y + theme.px(5)}};
  };
  const std::uint32_t first = event->warp * trace::warp_size;
  const auto end = std::min<std::uint64_t>(first + trace::warp_size, shown.launch()->block.count());
  for (std::uint32_t thread = first; thread < end; ++thread) {
    ImGui::GetWindowDrawList()->AddRectFilled(chip(thread).min, chip(thread).max, colours.control,
                                              theme.px(2));
  }
  const std::uint32_t stressed = stressed_thread(player, side);
  const trace::Position position = shown.point().position;
  shown.block()->activity.for_each_access(*event, [&](const trace::Access& access) {
    if (!replay::has_thread(shown.lanes(), access.thread)) return;
    const replay::FaultSet faults = replay::faults_of(*shown.block(), position - 1, access.thread);
    const bool wrong = fault_colour(theme, faults) == colours.error ||
                       (faults != 0 && player.colouring == replay::Colouring::bank);
    draw_lane(theme, chip(access.thread), locate(access.address, event->width),
              wrong ? fault_colour(theme, faults) : colour, access.thread == stressed);
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_RootAndChildWindows) ||
        !chip(access.thread).contains(ImGui::GetMousePos())) {
      return;
    }
    show_tooltip(event_text(shown, position, trace::LaneMask{1} << (access.thread - first)) +
                 (faults == 0 ? "" : ": " + faults_text(faults)) +
                 "\nClick to follow this thread.");
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      player.follow = {replay::Follow::Kind::thread, access.thread};
  });
}

}  // namespace

void draw_step(const Theme& theme, replay::Player& player, std::size_t side, Box strip,
               const AccessLocator& locate) {
  const FontScope font(theme.fonts().text, small_size);
  const replay::Side& shown = player.side(side);
  if (shown.event() != nullptr && shown.event()->is_access()) {
    return draw_access(theme, player, side, strip, locate);
  }
  std::string words = event_text(shown, shown.point().position, shown.lanes());
  if (shown.point().position == shown.block()->activity.end()) {
    words = shown.block()->truncated ? "the rest of the block was not kept" : "the block's end";
  }
  draw_text({strip.min.x, strip.centre().y}, {0, 0.5F}, elide(words, strip.width()),
            theme.colours().muted);
}

}  // namespace smemlab::gui

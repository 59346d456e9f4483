#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/costs/bank_picture.h"
#include "gui/views/costs/line_costs.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/wording.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using trace::LaneMask;
using trace::Position;

/// The last access up to a side's position, or else its block's first.
std::optional<Position> nearest_access(const replay::Side& side) {
  const auto& events = side.block()->activity.events;
  for (Position at = side.point().position; at > 0; --at) {
    if (events[at - 1].is_access()) return at;
  }
  const auto first = std::ranges::find_if(events, &trace::Event::is_access);
  return first == events.end() ? std::nullopt : std::optional<Position>(first - events.begin() + 1);
}

class BanksView final : public View {
 public:
  void draw(const Theme& theme, replay::Player& player) override {
    using Mark = LegendEntry::Mark;
    const Palette& colours = theme.colours();
    const FontScope font(theme.fonts().text, small_size);
    const std::vector<LegendEntry> entries = {
        {Mark::fill, served_fill(colours), "a lane is served"},
        {Mark::fill, colours.error, "served in an extra wavefront"},
        {Mark::dot, colours.text, "several lanes share one word"},
        {Mark::fill, colours.cell, "idle bank"}};
    above_legend(theme, entries, [&] {
      blocks_side_by_side(theme, player, [&](std::size_t side) { draw_side(theme, player, side); });
    });
  }

 private:
  struct Pane {
    std::pair<BlockKey, Position> key;
    std::optional<Service> service;
    LineCosts lines;
  };

  static void draw_heading(const Theme& theme, const replay::Player& player, std::size_t index,
                           const Service& service) {
    const replay::Side& side = player.side(index);
    side_heading(theme, player, index);
    if (service.served.empty()) {
      label("not served: misaligned or outside", theme.colours().error);
    } else {
      const unsigned extra = service.wavefronts.conflicts;
      const FontScope font(theme.fonts().bold);
      label(counted(service.served.size(), "wavefront") +
                (extra > 0 ? fmt::format(", {} extra", extra) : ""),
            extra > 0 ? theme.colours().error : theme.colours().good);
    }
    ImGui::SameLine(0, theme.px(10));
    const Position now = side.point().position;
    std::string text = event_text(side, service.position, ~LaneMask{0});
    if (service.position != now)
      text.insert(0, service.position < now ? "last access: " : "first access: ");
    elided_label(text, ImGui::GetContentRegionAvail().x);
  }

  void draw_side(const Theme& theme, replay::Player& player, std::size_t index) {
    const replay::Side& side = player.side(index);
    Pane& own = panes_[index];
    if (changed(own.key, {BlockKey(side), side.point().position})) {
      const auto access = nearest_access(side);
      own.service = access ? std::optional(serve(side, *access)) : std::nullopt;
    }
    if (!own.service) return placeholder(theme, "This block does not touch shared memory.");
    draw_heading(theme, player, index, *own.service);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const bool tall = room.y >= theme.px(230);
    std::size_t lines = 0;
    for (std::size_t each = 0; each < player.shown(); ++each)
      lines = std::max(lines, player.side(each).trace().lines.size());
    const float summary = room.y >= theme.px(80) ? ImGui::GetFontSize() : 0;
    const float totals = tall ? std::min(LineCosts::table_height(lines), room.y * 0.35F) : summary;
    const ImVec2 size{
        std::max(room.x, 1.0F),
        std::max(std::floor(room.y - totals - ImGui::GetStyle().ItemSpacing.y - 1), 1.0F)};
    const bool clicked = ImGui::InvisibleButton("banks", size);
    mark(index == 0 ? "banks/left" : "banks/right");
    const BankPicture picture(theme, side, *own.service,
                              {corner, {corner.x + size.x, corner.y + size.y}});
    picture.paint();
    if (const LaneMask lanes =
            ImGui::IsItemHovered() ? picture.lanes_at(ImGui::GetMousePos()) : 0) {
      show_tooltip(picture.describe(lanes));
      if (clicked) {
        player.seek(index, side.moment_at(own.service->position), std::countr_zero(lanes));
      }
    }
    if (tall) return own.lines.draw_table(theme, player, index);
    if (summary > 0) own.lines.draw_summary(theme, player, index);
  }

  std::array<Pane, replay::Player::max_sides> panes_;
};

}  // namespace

std::unique_ptr<View> make_banks_view() { return std::make_unique<BanksView>(); }

}  // namespace smemlab::gui

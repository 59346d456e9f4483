#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "scene/canvas.h"
#include "scene/sides.h"
#include "scene/views/costs/bank_picture.h"
#include "scene/views/costs/line_costs.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::LaneMask;
using model::Position;

/// The last access up to a side's position, or else its block's first.
std::optional<Position> nearest_access(const replay::Side& side) {
  const auto& events = side.block()->activity.events;
  for (Position at = side.point().position; at > 0; --at) {
    if (events[at - 1].is_shared_access()) return at;
  }
  const auto first = std::ranges::find_if(events, &model::Event::is_shared_access);
  return first == events.end() ? std::nullopt : std::optional<Position>(first - events.begin() + 1);
}

class BanksView final : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    using Mark = LegendEntry::Mark;
    const Palette& colours = canvas.colours();
    const FontScope font(canvas, Font::text, small_size);
    const std::vector<LegendEntry> entries = {
        {Mark::fill, served_fill(colours), "a lane is served"},
        {Mark::fill, colours.error, "served in an extra wavefront"},
        {Mark::dot, colours.text, "several lanes share one word"},
        {Mark::fill, colours.cell, "idle bank"}};
    add_legend(canvas, entries, box);
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      add_side(canvas, player, side, column);
    });
  }

 private:
  struct Pane {
    std::pair<BlockKey, Position> key;
    std::optional<Service> service;
    LineCosts lines;
  };

  static void add_heading(Canvas& canvas, const replay::Player& player, std::size_t index,
                          const Service& service, Box line) {
    const replay::Side& side = player.side(index);
    add_side_name(canvas, player, index, line);
    if (service.served.empty()) {
      canvas.label(line, "not served: misaligned or outside", canvas.colours().error);
    } else {
      const unsigned extra = service.wavefronts.conflicts;
      const FontScope font(canvas, Font::bold);
      canvas.label(line,
                   counted(service.served.size(), "wavefront") +
                       (extra > 0 ? fmt::format(", {} extra", extra) : ""),
                   extra > 0 ? canvas.colours().error : canvas.colours().good);
    }

    const Position now = side.point().position;
    std::string text = event_text(side, service.position, ~LaneMask{0});
    if (service.position != now)
      text.insert(0, service.position < now ? "last access: " : "first access: ");
    canvas.label(line, text, canvas.colours().text);
  }

  void add_side(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
    const replay::Side& side = player.side(index);
    Pane& own = panes_[index];
    if (changed(own.key, {BlockKey(side), side.point().position})) {
      const auto access = nearest_access(side);
      own.service = access ? std::optional(serve(side, *access)) : std::nullopt;
    }
    if (!own.service) return canvas.remark(box, "This block does not touch shared memory.");
    add_heading(canvas, player, index, *own.service, box.take_top(canvas.font_size()));
    box.take_top(std::round(canvas.px(4)));
    const Point room = box.size();
    const bool tall = room.y >= canvas.px(230);
    std::size_t lines = 0;
    for (std::size_t each = 0; each < player.shown(); ++each)
      lines = std::max(lines, player.side(each).lines().size());
    const float summary = room.y >= canvas.px(80) ? canvas.font_size() : 0;
    const float totals = tall ? std::min(table_height(canvas, lines), room.y * 0.35F) : summary;
    const Box below = box.take_bottom(std::round(totals));
    box.take_bottom(canvas.px(5));
    const BankPicture picture(canvas, side, *own.service, box);
    picture.add();
    const auto seek = [&player, index, picture,
                       moment = side.moment_at(own.service->position)](Point at) {
      if (const LaneMask lanes = picture.lanes_at(at))
        player.seek(index, moment, std::countr_zero(lanes));
    };
    canvas.target({.box = box,
                   .name = name_on_side("banks", index),
                   .tip = [picture](Point at) { return picture.describe(picture.lanes_at(at)); },
                   .click = seek});
    if (tall) return own.lines.add_table(canvas, player, index, below);
    if (summary > 0) own.lines.add_summary(canvas, player, index, below);
  }

  std::array<Pane, replay::Player::max_sides> panes_;
};

}  // namespace

std::unique_ptr<View> make_banks_view() { return std::make_unique<BanksView>(); }

}  // namespace smemlab::scene

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/banks.h"
#include "gui/platform/landmarks.h"
#include "gui/theme/widgets.h"
#include "gui/views/above_legend.h"
#include "gui/views/box.h"
#include "gui/views/costs/line_costs.h"
#include "gui/views/registry.h"
#include "gui/views/wording.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using analysis::bank_count;
using trace::LaneMask;
using trace::Position;

/// A warp's access, as the banks serve it.
struct Service {
  Position position = 0;  ///< just after it
  analysis::Wavefronts wavefronts;
  std::array<unsigned, trace::warp_size> first_bank{};   ///< of each lane
  std::vector<std::array<LaneMask, bank_count>> served;  ///< by wavefront and bank
  LaneMask lanes = 0;                                    ///< those whose access takes place
  LaneMask delayed = 0;  ///< those that had to wait for another lane's turn at their bank
};

/// The last access up to a side's position, or else its block's first.
std::optional<Position> nearest_access(const replay::Side& side) {
  const auto& events = side.block()->activity.events;
  for (Position at = side.point().position; at > 0; --at) {
    if (events[at - 1].is_access()) return at;
  }
  const auto first = std::ranges::find_if(events, &trace::Event::is_access);
  return first == events.end() ? std::nullopt : std::optional<Position>(first - events.begin() + 1);
}

Service serve(const replay::Side& side, Position position) {
  const trace::Activity& activity = side.block()->activity;
  const trace::Event& event = activity.events[position - 1];
  Service service{position, analysis::wavefronts(activity, event, side.launch()->shared_bytes)};
  const std::vector<LaneMask>& turns = service.wavefronts.lanes;
  service.served.resize(turns.size());
  // A wide access is served a half or a quarter of the warp at a time, and that is no delay.
  const std::size_t needed = std::max<std::size_t>(turns.size() - service.wavefronts.conflicts, 1);
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    service.lanes |= turns[turn];
    if (turn >= needed) service.delayed |= turns[turn];
    activity.for_each_access(event, [&](const trace::Access& access) {
      if (!replay::has_lane(turns[turn], access.thread)) return;
      const unsigned lane = access.thread % trace::warp_size;
      service.first_bank[lane] = analysis::bank_of(access.address.offset());
      for (unsigned byte = 0; byte < event.width; byte += analysis::bank_width) {
        service.served[turn][analysis::bank_of(access.address.offset() + byte)] |= LaneMask{1}
                                                                                   << lane;
      }
    });
  }
  return service;
}

ImU32 served_fill(const Palette& colours) { return mix(colours.panel, colours.read, 0.4F); }

/// The lanes in a row, lines to their banks, and below those a row for each wavefront.
class BankPicture {
 public:
  BankPicture(const Theme& theme, const replay::Side& side, const Service& service, Box box)
      : theme_(theme), side_(side), service_(service), box_(box) {
    const float height = box.max.y - box.min.y;
    box_.min.x += std::round(text_width("wavefront 1") + theme.px(6));
    pitch_ = std::max((box_.max.x - box_.min.x) / bank_count, 1.0F);
    strip_ =
        std::round(std::clamp(std::min(pitch_ * 1.2F, height / 7), theme.px(12), theme.px(22)));
    banks_top_ =
        box.min.y + strip_ + std::round(std::clamp(height / 6, theme.px(10), theme.px(70)));
    const auto rows = static_cast<float>(std::max<std::size_t>(service.served.size(), 1));
    row_ = std::clamp((box.max.y - grid_top()) / rows, 0.25F, strip_ + 1);
  }

  void paint() const {
    const Palette& colours = theme_.colours();
    paint_names();
    const FontScope font(theme_.fonts().text,
                         std::clamp(pitch_ * 0.8F / theme_.scale(), 7.0F, small_size));
    for (unsigned slot = 0; slot < bank_count; ++slot) {
      const bool active = replay::has_lane(service_.lanes, slot);
      const ImU32 fill = active ? fill_of(LaneMask{1} << slot) : colours.unwritten;
      paint_slot(lane_box(slot), fill, std::to_string(slot), active ? ink_on(fill) : colours.hatch);
      paint_slot(slot_box(slot, banks_top_, strip_), colours.control, std::to_string(slot),
                 colours.text);
      if (!active) continue;
      ImGui::GetWindowDrawList()->AddLine(
          {lane_box(slot).centre().x, lane_box(slot).max.y},
          {lane_box(service_.first_bank[slot]).centre().x, banks_top_},
          with_alpha(replay::has_lane(service_.delayed, slot) ? colours.error : colours.read, 0.7F),
          theme_.px(1));
    }
    for (std::size_t turn = 0; turn < service_.served.size(); ++turn) paint_wavefront(turn);
    if (const unsigned lane = side_.point().lane; lane != replay::Point::all_lanes) {
      ImGui::GetWindowDrawList()->AddRect(lane_box(lane).min, lane_box(lane).max, colours.text, 0,
                                          0, theme_.px(2));
    }
  }

  /// The lanes at a point.
  [[nodiscard]] LaneMask lanes_at(ImVec2 point) const {
    if (!box_.contains(point)) return 0;
    const unsigned slot =
        std::min(static_cast<unsigned>((point.x - box_.min.x) / pitch_), bank_count - 1);
    if (point.y < lane_box(slot).max.y) return service_.lanes & (LaneMask{1} << slot);
    LaneMask lanes = 0;
    for (std::size_t turn = 0; turn < service_.served.size() && point.y >= banks_top_; ++turn) {
      if (point.y < grid_top() || static_cast<std::size_t>((point.y - grid_top()) / row_) == turn) {
        lanes |= service_.served[turn][slot];
      }
    }
    return lanes;
  }

  [[nodiscard]] std::string describe(LaneMask lanes) const {
    constexpr int most_lines = 8;
    std::string text;
    int lines = 0;
    for (std::size_t turn = 0; turn < service_.served.size(); ++turn) {
      const LaneMask served = service_.wavefronts.lanes[turn] & lanes;
      if (served == 0) continue;
      if (++lines > most_lines) return text + "\n\u2026";
      text += fmt::format("{}Bank {}, wavefront {}: {}", text.empty() ? "" : "\n",
                          service_.first_bank[std::countr_zero(served)], turn + 1,
                          event_text(side_, service_.position, served));
    }
    return text;
  }

 private:
  [[nodiscard]] float grid_top() const { return banks_top_ + strip_ + theme_.px(2); }
  [[nodiscard]] Box lane_box(unsigned lane) const { return slot_box(lane, box_.min.y, strip_); }
  [[nodiscard]] Box slot_box(unsigned slot, float top, float height) const {
    const float left = box_.min.x + (pitch_ * static_cast<float>(slot));
    return {{std::round(left), std::round(top)},
            {std::round(left + pitch_) - 1, std::round(top + height)}};
  }
  [[nodiscard]] ImU32 fill_of(LaneMask lanes) const {
    return (lanes & service_.delayed) != 0 ? theme_.colours().error : served_fill(theme_.colours());
  }

  static void paint_slot(Box box, ImU32 fill, std::string_view text, ImU32 ink) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, fill);
    if (box.max.y - box.min.y >= ImGui::GetFontSize() * 0.8F &&
        text_width(text) <= box.max.x - box.min.x + 1) {
      draw_text(box.centre(), {0.5F, 0.52F}, text, ink);
    }
  }

  void paint_names() const {
    const float line = ImGui::GetFontSize();
    const auto name = [&](float y, std::string_view text) {
      draw_text({box_.min.x - theme_.px(5), y}, {1, 0.52F}, text, theme_.colours().muted);
    };
    name(box_.min.y + (strip_ / 2), "lane");
    name(banks_top_ + (strip_ / 2), "bank");
    const std::size_t count = service_.served.size();
    const auto step = std::bit_ceil(static_cast<std::size_t>(std::ceil(line / row_)));
    const float first = grid_top() + (std::max(row_, line) / 2);
    if (count > 0) name(first, "wavefront 1");
    for (std::size_t turn = step; turn <= count; turn += step) {
      const float y = std::min(grid_top() + (row_ * (static_cast<float>(turn) - 0.5F)),
                               box_.max.y - (line / 3));
      if (y >= first + (line * 0.85F)) name(y, std::to_string(turn));
    }
  }

  void paint_wavefront(std::size_t turn) const {
    const float top = grid_top() + (row_ * static_cast<float>(turn));
    const float height = row_ >= 3 ? row_ - 1 : row_;
    for (unsigned bank = 0; bank < bank_count; ++bank) {
      const LaneMask lanes = service_.served[turn][bank];
      const Box box = slot_box(bank, top, height);
      if (lanes == 0) {
        paint_slot(box, theme_.colours().cell, "", 0);
      } else if (std::has_single_bit(lanes)) {
        paint_slot(box, fill_of(lanes), std::to_string(std::countr_zero(lanes)),
                   ink_on(fill_of(lanes)));
      } else {
        paint_slot(box, fill_of(lanes), "", 0);
        ImGui::GetWindowDrawList()->AddCircleFilled(
            box.centre(), std::min(theme_.px(3), height / 2), theme_.colours().text);
      }
    }
  }

  const Theme& theme_;
  const replay::Side& side_;
  const Service& service_;
  Box box_;  ///< without the names on its left
  float pitch_ = 0;
  float strip_ = 0;  ///< the height of the lanes, and of the banks
  float banks_top_ = 0;
  float row_ = 0;
};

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

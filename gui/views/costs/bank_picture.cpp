#include "gui/views/costs/bank_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/wording.h"
#include "trace/lanes.h"

namespace smemlab::gui {
namespace {

using analysis::bank_count;
using trace::LaneMask;

void paint_slot(Box box, ImU32 fill, std::string_view text, ImU32 ink) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, fill);
  if (box.height() >= ImGui::GetFontSize() * 0.8F && text_width(text) <= box.width() + 1) {
    draw_text(box.centre(), {0.5F, 0.52F}, text, ink);
  }
}

}  // namespace

ImU32 served_fill(const Palette& colours) { return mix(colours.panel, colours.read, 0.4F); }

BankPicture::BankPicture(const Theme& theme, const replay::Side& side, const Service& service,
                         Box box)
    : theme_(theme), side_(side), service_(service), box_(box) {
  const float height = box.height();
  box_.min.x += std::round(text_width("wavefront 1") + theme.px(6));
  pitch_ = std::max(box_.width() / bank_count, 1.0F);
  strip_ = std::round(std::clamp(std::min(pitch_ * 1.2F, height / 7), theme.px(12), theme.px(22)));
  banks_top_ = box.min.y + strip_ + std::round(std::clamp(height / 6, theme.px(10), theme.px(70)));
  const auto rows = static_cast<float>(std::max<std::size_t>(service.served.size(), 1));
  row_ = std::clamp((box.max.y - grid_top()) / rows, 0.25F, strip_ + 1);
}

void BankPicture::paint() const {
  const Palette& colours = theme_.colours();
  paint_names();
  const FontScope font(theme_.fonts().text,
                       std::clamp(pitch_ * 0.8F / theme_.scale(), 7.0F, small_size));
  for (unsigned slot = 0; slot < bank_count; ++slot) {
    const bool active = has_lane(service_.lanes, slot);
    const ImU32 fill = active ? fill_of(lane_bit(slot)) : colours.unwritten;
    paint_slot(lane_box(slot), fill, std::to_string(slot), active ? ink_on(fill) : colours.hatch);
    paint_slot(slot_box(slot, banks_top_, strip_), colours.control, std::to_string(slot),
               colours.text);
    if (!active) continue;
    ImGui::GetWindowDrawList()->AddLine(
        {lane_box(slot).centre().x, lane_box(slot).max.y},
        {lane_box(service_.first_bank[slot]).centre().x, banks_top_},
        with_alpha(has_lane(service_.delayed, slot) ? colours.error : colours.read, 0.7F),
        theme_.px(1));
  }
  for (std::size_t turn = 0; turn < service_.served.size(); ++turn) paint_wavefront(turn);
  if (const unsigned lane = side_.point().lane; lane != replay::Point::all_lanes) {
    ImGui::GetWindowDrawList()->AddRect(lane_box(lane).min, lane_box(lane).max, colours.text, 0, 0,
                                        theme_.px(2));
  }
}

LaneMask BankPicture::lanes_at(ImVec2 point) const {
  if (!box_.contains(point)) return 0;
  const unsigned slot =
      std::min(static_cast<unsigned>((point.x - box_.min.x) / pitch_), bank_count - 1);
  if (point.y < lane_box(slot).max.y) return service_.lanes & lane_bit(slot);
  LaneMask lanes = 0;
  for (std::size_t turn = 0; turn < service_.served.size() && point.y >= banks_top_; ++turn) {
    if (point.y < grid_top() || static_cast<std::size_t>((point.y - grid_top()) / row_) == turn) {
      lanes |= service_.served[turn][slot];
    }
  }
  return lanes;
}

std::string BankPicture::describe(LaneMask lanes) const {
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

float BankPicture::grid_top() const { return banks_top_ + strip_ + theme_.px(2); }

Box BankPicture::lane_box(unsigned lane) const { return slot_box(lane, box_.min.y, strip_); }

Box BankPicture::slot_box(unsigned slot, float top, float height) const {
  const float left = box_.min.x + (pitch_ * static_cast<float>(slot));
  return {{std::round(left), std::round(top)},
          {std::round(left + pitch_) - 1, std::round(top + height)}};
}

ImU32 BankPicture::fill_of(LaneMask lanes) const {
  return (lanes & service_.delayed) != 0 ? theme_.colours().error : served_fill(theme_.colours());
}

void BankPicture::paint_names() const {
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
    const float y =
        std::min(grid_top() + (row_ * (static_cast<float>(turn) - 0.5F)), box_.max.y - (line / 3));
    if (y >= first + (line * 0.85F)) name(y, std::to_string(turn));
  }
}

void BankPicture::paint_wavefront(std::size_t turn) const {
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
      ImGui::GetWindowDrawList()->AddCircleFilled(box.centre(), std::min(theme_.px(3), height / 2),
                                                  theme_.colours().text);
    }
  }
}

}  // namespace smemlab::gui

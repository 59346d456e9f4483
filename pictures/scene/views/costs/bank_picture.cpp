#include "scene/views/costs/bank_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/lanes.h"
#include "scene/canvas.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using model::bank_count;
using model::LaneMask;

void add_slot(Canvas& canvas, Box box, Colour fill, std::string_view text, Colour ink) {
  canvas.fill(box.min, box.max, fill);
  if (box.height() >= canvas.font_size() * 0.8F && canvas.text_width(text) <= box.width() + 1) {
    canvas.text(box.centre(), {0.5F, 0.52F}, text, ink);
  }
}

}  // namespace

Colour served_fill(const Palette& colours) { return mix(colours.panel, colours.read, 0.4F); }

BankPicture::BankPicture(Canvas& canvas, const replay::Side& side, const Service& service, Box box)
    : canvas_(canvas), side_(side), service_(service), box_(box) {
  const float height = box.height();
  box_.min.x += std::round(canvas_.text_width("wavefront 1") + canvas_.px(6));
  pitch_ = std::max(box_.width() / bank_count, 1.0F);
  strip_ =
      std::round(std::clamp(std::min(pitch_ * 1.2F, height / 7), canvas_.px(12), canvas_.px(22)));
  banks_top_ =
      box.min.y + strip_ + std::round(std::clamp(height / 6, canvas_.px(10), canvas_.px(70)));
  grid_top_ = banks_top_ + strip_ + canvas_.px(2);
  const auto rows = static_cast<float>(std::max<std::size_t>(service.served.size(), 1));
  row_ = std::clamp((box.max.y - grid_top_) / rows, 0.25F, strip_ + 1);
}

void BankPicture::add() const {
  const Palette& colours = canvas_.colours();
  add_names();
  const FontScope font(canvas_, Font::text,
                       std::clamp(pitch_ * 0.8F / canvas_.scale(), 7.0F, small_size));
  for (unsigned slot = 0; slot < bank_count; ++slot) {
    const bool active = has_lane(service_.lanes, slot);
    const Colour fill = active ? fill_of(lane_bit(slot)) : colours.unwritten;
    add_slot(canvas_, lane_box(slot), fill, std::to_string(slot),
             active ? ink_on(fill) : colours.hatch);
    add_slot(canvas_, slot_box(slot, banks_top_, strip_), colours.control, std::to_string(slot),
             colours.text);
    if (!active) continue;
    canvas_.line({lane_box(slot).centre().x, lane_box(slot).max.y},
                 {lane_box(service_.first_bank[slot]).centre().x, banks_top_},
                 with_alpha(has_lane(service_.delayed, slot) ? colours.error : colours.read, 0.7F),
                 canvas_.px(1));
  }
  for (std::size_t turn = 0; turn < service_.served.size(); ++turn) add_wavefront(turn);
  if (const unsigned lane = side_.point().lane; lane != replay::Point::all_lanes) {
    canvas_.outline(lane_box(lane).min, lane_box(lane).max, colours.text, 0, canvas_.px(2));
  }
}

LaneMask BankPicture::lanes_at(Point point) const {
  if (!box_.contains(point)) return 0;
  const unsigned slot =
      std::min(static_cast<unsigned>((point.x - box_.min.x) / pitch_), bank_count - 1);
  if (point.y < lane_box(slot).max.y) return service_.lanes & lane_bit(slot);
  LaneMask lanes = 0;
  for (std::size_t turn = 0; turn < service_.served.size() && point.y >= banks_top_; ++turn) {
    if (point.y < grid_top_ || static_cast<std::size_t>((point.y - grid_top_) / row_) == turn) {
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

Box BankPicture::lane_box(unsigned lane) const { return slot_box(lane, box_.min.y, strip_); }

Box BankPicture::slot_box(unsigned slot, float top, float height) const {
  const float left = box_.min.x + (pitch_ * static_cast<float>(slot));
  return {{std::round(left), std::round(top)},
          {std::round(left + pitch_) - 1, std::round(top + height)}};
}

Colour BankPicture::fill_of(LaneMask lanes) const {
  return (lanes & service_.delayed) != 0 ? canvas_.colours().error : served_fill(canvas_.colours());
}

void BankPicture::add_names() const {
  const float line = canvas_.font_size();
  const auto name = [&](float y, std::string_view text) {
    canvas_.text({box_.min.x - canvas_.px(5), y}, {1, 0.52F}, text, canvas_.colours().muted);
  };
  name(box_.min.y + (strip_ / 2), "lane");
  name(banks_top_ + (strip_ / 2), "bank");
  const std::size_t count = service_.served.size();
  const auto step = std::bit_ceil(static_cast<std::size_t>(std::ceil(line / row_)));
  const float first = grid_top_ + (std::max(row_, line) / 2);
  if (count > 0) name(first, "wavefront 1");
  for (std::size_t turn = step; turn <= count; turn += step) {
    const float y =
        std::min(grid_top_ + (row_ * (static_cast<float>(turn) - 0.5F)), box_.max.y - (line / 3));
    if (y >= first + (line * 0.85F)) name(y, std::to_string(turn));
  }
}

void BankPicture::add_wavefront(std::size_t turn) const {
  const float top = grid_top_ + (row_ * static_cast<float>(turn));
  const float height = row_ >= 3 ? row_ - 1 : row_;
  for (unsigned bank = 0; bank < bank_count; ++bank) {
    const LaneMask lanes = service_.served[turn][bank];
    const Box box = slot_box(bank, top, height);
    if (lanes == 0) {
      add_slot(canvas_, box, canvas_.colours().cell, "", 0);
    } else if (std::has_single_bit(lanes)) {
      add_slot(canvas_, box, fill_of(lanes), std::to_string(std::countr_zero(lanes)),
               ink_on(fill_of(lanes)));
    } else {
      add_slot(canvas_, box, fill_of(lanes), "", 0);
      canvas_.disc(box.centre(), std::min(canvas_.px(3), height / 2), canvas_.colours().text);
    }
  }
}

}  // namespace smemlab::scene

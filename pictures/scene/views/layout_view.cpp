#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replay/block_index.h"
#include "replay/layout.h"
#include "scene/canvas.h"
#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/views/ruler.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using replay::RulerRow;
using replay::Side;
using Mark = LegendEntry::Mark;

// At scale 1.
constexpr float least_ruler_lane = 16;
constexpr float most_ruler_lane = 72;

/// What is said above a row's bar.
struct RowHeading {
  std::string name;
  std::string place;
  std::string note;
  bool is_mistake = false;

  explicit RowHeading(const RulerRow& row)
      : name(fmt::format("{} {}", row.type_name, row.name)),
        place(fmt::format("at {}", row.range.offset)),
        note(fmt::to_string(fmt::join(mistakes(row), ", "))),
        is_mistake(!note.empty()) {
    if (!is_mistake && row.gap > 0) note = "then a gap of " + size_text(row.gap);
  }

  [[nodiscard]] bool needs_two_lines(Canvas& canvas, float width) const {
    const FontScope code(canvas, Font::code_bold);
    const float before = canvas.text_width(name) + canvas.px(16);
    const FontScope words(canvas, Font::bold);
    return !note.empty() && before + canvas.text_width(place + note) > width;
  }

  /// Takes its one or two lines off the box.
  void add(Canvas& canvas, Box& box, float line_height) const {
    const Palette& colours = canvas.colours();
    Box line = box.take_top(line_height);
    const bool wraps = needs_two_lines(canvas, line.width());
    {
      const FontScope code(canvas, Font::code_bold);
      canvas.label(line, name, colours.text);
    }
    canvas.label(line, place, colours.text);
    if (wraps) line = box.take_top(line_height);
    const FontScope words(canvas, is_mistake ? Font::bold : Font::text);
    canvas.label(line, note, is_mistake ? colours.error : colours.muted);
  }
};

std::string describe(const RulerRow& row) {
  std::string text = fmt::format("{} {}\n{} at byte {}", row.type_name, row.name,
                                 row.pointer ? "Points" : "Starts", row.range.offset);
  text +=
      fmt::format("; {}{}", counted(row.range.size, "byte"), row.pointer ? " used through it" : "");
  for (const std::string& note : mistakes(row)) text += "\n" + note;
  return text;
}

class LayoutView : public View {
 public:
  void lay_out(Canvas& canvas, replay::Player& player, Box box) override {
    std::array<BlockKey, 2> key;
    for (std::size_t side = 0; side < player.shown(); ++side)
      key[side] = BlockKey(player.side(side));
    if (changed(key_, key)) open(player);
    add_legend(canvas, entries(canvas), box);
    blocks_side_by_side(canvas, player, box, [&](std::size_t side, Box column) {
      add_side(canvas, player, side, column);
    });
  }

 private:
  [[nodiscard]] std::vector<LegendEntry> entries(Canvas& canvas) const {
    const Palette& colours = canvas.colours();
    const auto any_row = [&](auto&& holds) {
      return std::ranges::any_of(rows_[0], holds) || std::ranges::any_of(rows_[1], holds);
    };
    std::vector<LegendEntry> all = {{Mark::fill, canvas.ramp(0.85F), "written"},
                                    {Mark::hatched, colours.muted, "never written"}};
    if (any_row([](const RulerRow& row) { return row.pointer; })) {
      all.push_back({Mark::fill, canvas.category(0), "used by a pointer"});
    }
    if (has_strays_ || any_row([](const RulerRow& row) { return row.past_end > 0; })) {
      all.push_back({Mark::fill, colours.error, "out of bounds or misaligned"});
    }
    if (any_row([](const RulerRow& row) { return row.overlap.has_value(); })) {
      all.push_back({Mark::hatched, colours.error, "overlap"});
    }
    return all;
  }

  /// Both sides share one scale, so that their bars can be compared.
  void open(const replay::Player& player) {
    axis_ = {};
    rows_ = {};
    has_strays_ = false;
    for (std::size_t index = 0; index < player.shown(); ++index) {
      const Side& side = player.side(index);
      if (side.block() == nullptr) continue;
      rows_[index] = replay::ruler_rows(side);
      const std::uint32_t size = side.launch()->shared_bytes;
      has_strays_ = has_strays_ || !side.index().strays().empty();
      axis_.include({0, size}, size);
      for (const RulerRow& row : rows_[index]) axis_.include(row.range, size);
      for (const replay::Stray& stray : side.index().strays()) axis_.include(stray.range(), size);
    }
  }

  /// Of the names and notes. It is the same for both sides, so that their lanes are alike.
  [[nodiscard]] float lines_of_text(Canvas& canvas, float width) const {
    std::size_t most = 0;
    for (const std::vector<RulerRow>& rows : rows_) {
      most = std::max<std::size_t>(
          most, rows.size() + std::ranges::count_if(rows, [&](const RulerRow& row) {
                  return RowHeading(row).needs_two_lines(canvas, width);
                }));
    }
    return static_cast<float>(most + 2);
  }

  void add_side(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
    if (rows_[index].empty()) return canvas.remark(box, "This kernel uses no shared memory.");
    const FontScope font(canvas, Font::text, small_size + 1);
    const float width = box.width() - canvas.px(scroll_bar_size);
    const float line = canvas.font_size() + std::round(canvas.px(3));
    const float text = line * lines_of_text(canvas, width);
    const auto lanes = static_cast<float>(std::max(rows_[0].size(), rows_[1].size()) + 1);
    // A lane, and the gap below it.
    const float pitch = std::floor(std::clamp(
        (box.height() - text) / lanes, canvas.px(least_ruler_lane), canvas.px(most_ruler_lane)));
    Scroll& scroll = scrolls_[index];
    const float height = text + (pitch * lanes);
    add_scrolled(canvas, box, scroll, 0, height, [&](Box visible) {
      const Point corner{visible.min.x, visible.min.y - static_cast<float>(scroll.y)};
      add_ruler(canvas, player, index, Box{{}, {std::max(width, 2.0F), height}}.moved(corner), line,
                pitch);
    });
  }

  void add_ruler(Canvas& canvas, replay::Player& player, std::size_t index, Box box,
                 float line_height, float pitch) {
    const Side& side = player.side(index);
    ByteAxis axis = axis_;
    axis.left = box.min.x + canvas.px(1);
    axis.right = std::max(box.max.x, axis.left + 2);
    const auto take_lane = [&] {
      Box lane = box.take_top(pitch);
      return lane.take_top(std::round(pitch * 0.75F));
    };
    Box line = box.take_top(line_height);
    add_side_name(canvas, player, index, line);
    canvas.label(line, "The block's shared memory, in bytes", canvas.colours().muted);
    add_scale(canvas, side, axis, box.take_top(line_height));
    add_contents(canvas, side, axis, take_lane());
    for (const RulerRow& row : rows_[index]) {
      const Point corner = box.min;
      RowHeading(row).add(canvas, box, line_height);
      const Box lane = take_lane();
      add_bar(canvas, side, row, axis, lane);
      const auto select = [&player, &side, &row, index](Point) {
        player.select(index, side.layout().cell_at(row.range.offset, row.array).range);
      };
      canvas.target({.box = {corner, lane.max},
                     .name = fmt::format("{}/{}", name_on_side("layout", index), row.name),
                     .tip = [&row](Point) { return describe(row); },
                     .click = select});
    }
  }

  std::array<BlockKey, 2> key_;
  std::array<std::vector<RulerRow>, 2> rows_;
  std::array<Scroll, 2> scrolls_;
  ByteAxis axis_;
  bool has_strays_ = false;
};

}  // namespace

std::unique_ptr<View> make_layout_view() { return std::make_unique<LayoutView>(); }

}  // namespace smemlab::scene

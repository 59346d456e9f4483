#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replay/block_index.h"
#include "replay/layout.h"
#include "scene/canvas.h"
#include "scene/scrolling.h"
#include "scene/sides.h"
#include "scene/views/ruler.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using replay::RulerRow;
using replay::Side;
using Mark = LegendEntry::Mark;

std::string row_label(const RulerRow& row) {
  return fmt::format("{}{} {}", row.pointer ? " " : "", row.type_name, row.name);
}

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
    std::vector<LegendEntry> all = {{Mark::fill, canvas.ramp(0.85F), "written so far"},
                                    {Mark::hatched, colours.muted, "never written"},
                                    {Mark::fill, canvas.category(7), "array"}};
    if (any_row([](const RulerRow& row) { return row.pointer; })) {
      all.push_back({Mark::fill, canvas.category(0), "bytes used through a pointer"});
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

  void add_side(Canvas& canvas, replay::Player& player, std::size_t index, Box box) {
    const std::vector<RulerRow>& rows = rows_[index];
    if (rows.empty()) return canvas.remark(box, "This kernel uses no shared memory.");
    const auto lines = static_cast<float>(std::max(rows_[0].size(), rows_[1].size()) + 1);
    const float head = canvas.px(small_size + 1);
    const float height =
        std::floor(std::clamp((box.height() - head - 1) / lines, canvas.px(13), canvas.px(56)));
    Scroll& scroll = scrolls_[index];
    add_scrolled(canvas, box, scroll, 0, head + (height * static_cast<float>(rows.size() + 1)),
                 [&](Box visible) {
                   add_ruler(canvas, player, index,
                             visible.moved({0, static_cast<float>(-scroll.y)}), head, height);
                 });
  }

  /// `head` is the height of the scale, and `height` that of each row.
  void add_ruler(Canvas& canvas, replay::Player& player, std::size_t index, Box box, float head,
                 float height) {
    const Side& side = player.side(index);
    const std::vector<RulerRow>& rows = rows_[index];
    const Point corner = box.min;
    const Point room = box.size();
    const FontScope font(canvas, Font::code, height < canvas.px(17) ? small_size : code_size);
    float labels = canvas.text_width(side_name(player, index));
    for (const RulerRow& row : rows) {
      labels = std::max(labels,
                        canvas.text_width(fmt::format("{}  {}", row_label(row), row.range.offset)));
    }
    labels = std::min(labels, room.x * 0.45F);
    ByteAxis axis = axis_;
    axis.left = corner.x + labels + canvas.px(10);
    axis.right = std::max(corner.x + room.x - canvas.px(8), axis.left + 2);
    const float bottom = corner.y + head + (height * static_cast<float>(rows.size() + 1));
    add_scale(canvas, side, axis, corner.y, bottom);
    {
      const FontScope bold(canvas, Font::bold, text_size);
      if (!canvas.only_side)
        canvas.text(corner, {0, 0}, canvas.elide(side_name(player, index), labels),
                    canvas.colours().text);
    }
    canvas.text({corner.x + labels, corner.y + head + (height / 2)}, {1, 0.5F}, "byte",
                canvas.colours().muted);
    add_contents(canvas, side, axis, corner.y + head + canvas.px(2),
                 corner.y + head + height - canvas.px(2));

    float top = corner.y + head;
    for (const RulerRow& row : rows) {
      top += height;
      const Box line{{corner.x, top}, {axis.right, top + height}};
      const std::string offset = fmt::to_string(row.range.offset);
      canvas.text({corner.x, line.centre().y}, {0, 0.5F},
                  canvas.elide(row_label(row), labels - canvas.text_width(" " + offset)),
                  canvas.colours().text);
      canvas.text({corner.x + labels, line.centre().y}, {1, 0.5F}, offset, canvas.colours().muted);
      add_bar(canvas, side, row, axis, line);
      const auto select = [&player, &side, &row, index](Point) {
        player.select(index, side.layout().cell_at(row.range.offset, row.array).range);
      };
      canvas.target({.box = line, .tip = [&row](Point) { return describe(row); }, .click = select});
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

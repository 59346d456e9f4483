#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/ruler.h"
#include "replay/block_index.h"
#include "replay/layout.h"
#include "support/text.h"

namespace smemlab::gui {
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
  void draw(const Theme& theme, replay::Player& player) override {
    std::array<BlockKey, 2> key;
    for (std::size_t side = 0; side < player.shown(); ++side)
      key[side] = BlockKey(player.side(side));
    if (changed(key_, key)) open(player);
    above_legend(theme, entries(theme), [&] {
      blocks_side_by_side(theme, player, [&](std::size_t side) { draw_side(theme, player, side); });
    });
  }

 private:
  [[nodiscard]] std::vector<LegendEntry> entries(const Theme& theme) const {
    const Palette& colours = theme.colours();
    const auto any_row = [&](auto&& holds) {
      return std::ranges::any_of(rows_[0], holds) || std::ranges::any_of(rows_[1], holds);
    };
    std::vector<LegendEntry> all = {{Mark::fill, theme.ramp(0.85F), "written so far"},
                                    {Mark::hatched, colours.muted, "never written"},
                                    {Mark::fill, theme.category(7), "array"}};
    if (any_row([](const RulerRow& row) { return row.pointer; })) {
      all.push_back({Mark::fill, theme.category(0), "bytes used through a pointer"});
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

  void draw_side(const Theme& theme, replay::Player& player, std::size_t index) {
    const Side& side = player.side(index);
    const std::vector<RulerRow>& rows = rows_[index];
    if (rows.empty()) return placeholder(theme, "This kernel uses no shared memory.");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const auto lines = static_cast<float>(std::max(rows_[0].size(), rows_[1].size()) + 1);
    const float head = theme.px(small_size + 1);
    const float height = std::floor(
        std::clamp((ImGui::GetWindowHeight() - head - 1) / lines, theme.px(13), theme.px(56)));
    const FontScope font(theme.fonts().code, height < theme.px(17) ? small_size : code_size);
    float labels = text_width(side_name(player, index));
    for (const RulerRow& row : rows) {
      labels =
          std::max(labels, text_width(fmt::format("{}  {}", row_label(row), row.range.offset)));
    }
    labels = std::min(labels, room.x * 0.45F);
    ByteAxis axis = axis_;
    axis.left = corner.x + labels + theme.px(10);
    axis.right = std::max(corner.x + room.x - theme.px(8), axis.left + 2);
    const float bottom = corner.y + head + (height * static_cast<float>(rows.size() + 1));
    draw_scale(theme, side, axis, corner.y, bottom);
    {
      const FontScope bold(theme.fonts().bold, text_size);
      draw_text(corner, {0, 0}, elide(side_name(player, index), labels), theme.colours().text);
    }
    draw_text({corner.x + labels, corner.y + head + (height / 2)}, {1, 0.5F}, "byte",
              theme.colours().muted);
    draw_contents(theme, side, axis, corner.y + head + theme.px(2),
                  corner.y + head + height - theme.px(2));
    ImGui::InvisibleButton("ruler", {std::max(room.x, 1.0F), bottom - corner.y});
    float top = corner.y + head;
    for (const RulerRow& row : rows) {
      top += height;
      const Box line{{corner.x, top}, {axis.right, top + height}};
      const std::string offset = fmt::to_string(row.range.offset);
      draw_text({corner.x, line.centre().y}, {0, 0.5F},
                elide(row_label(row), labels - text_width(" " + offset)), theme.colours().text);
      draw_text({corner.x + labels, line.centre().y}, {1, 0.5F}, offset, theme.colours().muted);
      draw_bar(theme, side, row, axis, line);
      if (!ImGui::IsItemHovered() || !line.contains(ImGui::GetMousePos())) continue;
      show_tooltip(describe(row));
      if (ImGui::IsItemClicked())
        player.select(index, side.layout().cell_at(row.range.offset, row.array).range);
    }
  }

  std::array<BlockKey, 2> key_;
  std::array<std::vector<RulerRow>, 2> rows_;
  ByteAxis axis_;
  bool has_strays_ = false;
};

}  // namespace

std::unique_ptr<View> make_layout_view() { return std::make_unique<LayoutView>(); }

}  // namespace smemlab::gui

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "gui/theme/widgets.h"
#include "gui/views/box.h"
#include "gui/views/panes.h"
#include "gui/views/registry.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"
#include "replay/block_state.h"
#include "replay/layout.h"
#include "replay/ruler.h"
#include "support/text.h"

namespace smemlab::gui {
namespace {

using replay::ByteRange;
using replay::RulerRow;
using replay::Side;
using Mark = LegendEntry::Mark;

/// The bytes on show, and where they lie on the screen.
struct Axis {
  std::int64_t low = 0;
  std::int64_t high = 1;
  float left = 0;
  float right = 1;

  [[nodiscard]] float x(std::int64_t byte) const {
    const auto part =
        static_cast<float>(std::clamp(byte, low, high) - low) / static_cast<float>(high - low);
    return std::round(std::lerp(left, right, part));
  }
  [[nodiscard]] std::int64_t byte(float at) const {
    return low +
           static_cast<std::int64_t>((at - left) / (right - left) * static_cast<float>(high - low));
  }

  /// Takes in what lies outside the allocation, unless it is so far that all else would vanish.
  void include(ByteRange range, std::int64_t shared_bytes) {
    const std::int64_t slack = std::max<std::int64_t>(5 * shared_bytes, 4096 - shared_bytes);
    if (range.offset >= -slack) low = std::min(low, range.offset);
    if (range.end() <= shared_bytes + slack) high = std::max(high, range.end());
  }
};

std::vector<std::string> mistakes(const RulerRow& row) {
  std::vector<std::string> notes;
  if (row.past_end > 0) {
    notes.push_back(row.past_end >= row.range.size ? "past the end"
                                                   : size_text(row.past_end) + " past the end");
  }
  if (row.unmet_alignment != 0)
    notes.push_back(fmt::format("not aligned to {}", row.unmet_alignment));
  if (row.overlap) notes.push_back("overlaps " + row.overlapped);
  return notes;
}

void draw_scale(const Theme& theme, const Side& side, const Axis& axis, float top, float bottom) {
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const FontScope font(theme.fonts().code, small_size);
  const std::int64_t size = side.launch()->shared_bytes;
  const float end = axis.x(size);
  const float base = top + ImGui::GetFontSize();
  const ImU32 outside = with_alpha(colours.error, 0.1F);
  list.AddRectFilled({end, base}, {axis.right, bottom}, outside);
  list.AddRectFilled({axis.left, base}, {axis.x(0), bottom}, outside);

  const std::string end_text = fmt::format("end {}", size);
  const float end_width = text_width(end_text);
  const float end_left =
      std::clamp(end - (end_width / 2), axis.left, std::max(axis.left, axis.right - end_width));
  const float pitch = text_width(fmt::to_string(axis.high)) + theme.px(16);
  const auto step = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(
      std::max<std::int64_t>(axis.byte(axis.left + pitch) - axis.low, 4))));
  for (std::int64_t byte = axis.low / step * step; byte <= axis.high; byte += step) {
    const float x = axis.x(byte);
    list.AddRectFilled({x, base}, {x + 1, bottom}, with_alpha(colours.border, 0.6F));
    const std::string text = fmt::to_string(byte);
    const float half = (text_width(text) / 2) + theme.px(3);
    if ((x + half < end_left || x - half > end_left + end_width) &&
        x + half <= axis.right + theme.px(8)) {
      draw_text({x, top}, {0.5F, 0}, text, colours.muted);
    }
  }
  list.AddRectFilled({end - theme.px(1), base}, {end + theme.px(1), bottom}, colours.text);
  const FontScope bold(theme.fonts().code_bold);
  draw_text({end_left, top}, {0, 0}, end_text, colours.text);
}

/// The allocation, filled where it has been written so far.
void draw_contents(const Theme& theme, const Side& side, const Axis& axis, float top,
                   float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::int64_t size = side.launch()->shared_bytes;
  const Box box{{axis.x(0), top}, {axis.x(size), bottom}};
  draw_hatch(list, box.min, box.max, theme.colours().hatch, theme.px(5));
  const std::int64_t step = std::max<std::int64_t>(1, axis.byte(axis.left + 2) - axis.low);
  for (std::int64_t byte = 0; byte < size; byte += step) {
    if (side.state().usage({byte, static_cast<std::uint32_t>(step)}).writes == 0) continue;
    list.AddRectFilled({axis.x(byte), top}, {axis.x(std::min(byte + step, size)), bottom},
                       theme.ramp(0.85F));
  }
  list.AddRect(box.min, box.max, theme.colours().muted);
}

void draw_strays(const Theme& theme, const Side& side, const RulerRow& row, const Axis& axis,
                 Box bar) {
  float drawn_to = axis.left - 1;
  for (const replay::Stray& stray : side.index().strays()) {
    const float left = std::min(axis.x(stray.range().offset), axis.right - theme.px(2));
    const float right = std::max(axis.x(stray.range().end()), left + theme.px(2));
    if (stray.address.origin() != row.array || side.point() < stray.first || right <= drawn_to)
      continue;
    ImGui::GetWindowDrawList()->AddRectFilled({left, bar.min.y}, {right, bar.max.y},
                                              theme.colours().error);
    drawn_to = right;
  }
}

/// Beside the bar where there is more room, or on it.
void draw_note(const Theme& theme, std::string_view text, ImU32 colour, const Axis& axis, Box bar) {
  const float gap = theme.px(8);
  const float width = text_width(text);
  float left = bar.max.x + gap;
  if (left + width > axis.right) left = bar.min.x - gap - width;
  if (left < axis.left) left = std::max(axis.left, bar.centre().x - (width / 2));
  const std::string shown = elide(text, axis.right - left);
  const float half = ImGui::GetFontSize() / 2;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {left - theme.px(3), bar.centre().y - half},
      {left + text_width(shown) + theme.px(3), bar.centre().y + half},
      with_alpha(theme.colours().panel, 0.9F), theme.px(3));
  draw_text({left, bar.centre().y}, {0, 0.5F}, shown, colour);
}

void draw_bar(const Theme& theme, const Side& side, const RulerRow& row, const Axis& axis,
              Box line) {
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float inset = std::round((line.max.y - line.min.y) * 0.16F);
  const auto part = [&](std::int64_t from, std::int64_t to, ImU32 colour) {
    const Box box{{axis.x(from), line.min.y + inset}, {axis.x(to), line.max.y - inset}};
    list.AddRectFilled(box.min, box.max, colour);
    return box;
  };
  const ByteRange range = row.range;
  const Box bar = part(range.offset, range.end(), theme.category(row.pointer ? 0 : 7));
  part(std::max(range.offset, range.end() - row.past_end), range.end(), colours.error);
  if (row.overlap) {
    const Box shared =
        part(row.overlap->offset, row.overlap->end(), with_alpha(colours.error, 0.35F));
    draw_hatch(list, shared.min, shared.max, colours.error, theme.px(5));
  }
  const std::vector<std::string> notes = mistakes(row);
  if (row.pointer) {
    const ImU32 colour = notes.empty() ? colours.text : colours.error;
    list.AddTriangleFilled({bar.min.x, line.min.y + 1}, {bar.min.x + theme.px(6), bar.centre().y},
                           {bar.min.x, line.max.y - 1}, colour);
  } else {
    list.AddRect(bar.min, {std::max(bar.max.x, bar.min.x + 1), bar.max.y}, colours.muted);
    draw_strays(theme, side, row, axis, bar);
  }
  const FontScope font(notes.empty() ? theme.fonts().text : theme.fonts().bold, small_size);
  if (!notes.empty()) {
    draw_note(theme, fmt::to_string(fmt::join(notes, ", ")), colours.error, axis, bar);
  } else if (row.gap > 0) {
    draw_note(theme, "then a gap of " + size_text(row.gap), colours.muted, axis, bar);
  }
}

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
    const Palette& colours = theme.colours();
    const std::vector<LegendEntry> entries = {
        {Mark::fill, theme.ramp(0.85F), "written so far"},
        {Mark::hatched, colours.muted, "never written"},
        {Mark::fill, theme.category(7), "array"},
        {Mark::fill, theme.category(0), "bytes used through a pointer"},
        {Mark::fill, colours.error, "out of bounds or misaligned"},
        {Mark::hatched, colours.error, "overlap"}};
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float below = legend_height(theme, entries, room.x) + ImGui::GetStyle().ItemSpacing.y;
    pane("rulers", {0, std::max(room.y - below, 1.0F)}, [&] {
      blocks_side_by_side(theme, player, [&](std::size_t side) { draw_side(theme, player, side); });
    });
    legend(theme, entries);
  }

 private:
  /// Both sides share one scale, so that their bars can be compared.
  void open(const replay::Player& player) {
    axis_ = {};
    rows_ = {};
    for (std::size_t index = 0; index < player.shown(); ++index) {
      const Side& side = player.side(index);
      if (side.block() == nullptr) continue;
      rows_[index] = replay::ruler_rows(side);
      const std::uint32_t size = side.launch()->shared_bytes;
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
    Axis axis = axis_;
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
  Axis axis_;
};

}  // namespace

std::unique_ptr<View> make_layout_view() { return std::make_unique<LayoutView>(); }

}  // namespace smemlab::gui

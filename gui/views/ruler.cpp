#include "gui/views/ruler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "gui/theme/widgets.h"
#include "gui/views/fills.h"
#include "gui/views/wording.h"
#include "replay/block_index.h"
#include "replay/block_state.h"

namespace smemlab::gui {
namespace {

using replay::ByteRange;
using replay::RulerRow;
using replay::Side;

void draw_strays(const Theme& theme, const Side& side, const RulerRow& row, const ByteAxis& axis,
                 Box bar) {
  const auto strays = side.index().strays();
  for (auto stray = strays.begin(); stray != strays.end();) {
    if (stray->address.origin() != row.array || side.point() < stray->first) {
      ++stray;
      continue;
    }
    const float left = std::min(axis.x(stray->range().offset), axis.right - theme.px(2));
    const float right = std::max(axis.x(stray->range().end()), left + theme.px(2));
    ImGui::GetWindowDrawList()->AddRectFilled({left, bar.min.y}, {right, bar.max.y},
                                              theme.colours().error);
    if (right >= axis.right) return;
    // Those that start under this mark need none of their own.
    stray = std::partition_point(stray + 1, strays.end(), [&](const replay::Stray& next) {
      return axis.x(next.range().offset) < right;
    });
  }
}

/// Beside the bar, and clear of the allocation's `end` where that is possible; else on the bar.
void draw_note(const Theme& theme, std::string_view text, ImU32 colour, const ByteAxis& axis,
               Box bar, float end) {
  const float gap = theme.px(8);
  const float width = text_width(text);
  const auto fits = [&](float at) { return at >= axis.left && at + width <= axis.right; };
  const auto clear = [&](float at) { return fits(at) && (at > end || at + width + gap / 2 < end); };
  const float after = bar.max.x + gap;
  const float before = bar.min.x - gap - width;
  float left = std::max(axis.left, bar.centre().x - (width / 2));
  if (fits(after) || fits(before)) left = fits(after) ? after : before;
  if (!clear(after) && clear(before)) left = before;
  const std::string shown = elide(text, axis.right - left);
  const float half = ImGui::GetFontSize() / 2;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {left - theme.px(3), bar.centre().y - half},
      {left + text_width(shown) + theme.px(3), bar.centre().y + half},
      with_alpha(theme.colours().panel, 0.9F), theme.px(3));
  draw_text({left, bar.centre().y}, {0, 0.5F}, shown, colour);
}

}  // namespace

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

void draw_scale(const Theme& theme, const Side& side, const ByteAxis& axis, float top,
                float bottom) {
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

void draw_contents(const Theme& theme, const Side& side, const ByteAxis& axis, float top,
                   float bottom) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::int64_t size = side.launch()->shared_bytes;
  const Box box{{axis.x(0), top}, {axis.x(size), bottom}};
  draw_hatch(list, box.min, box.max, theme.colours().hatch, theme.px(5));
  const std::int64_t step = std::max<std::int64_t>(1, axis.byte(axis.left + 2) - axis.low);
  const ImU32 colour = theme.ramp(0.85F);
  Fills written;
  for (std::int64_t byte = 0; byte < size; byte += step) {
    if (side.state().usage({byte, static_cast<std::uint32_t>(step)}).writes == 0) continue;
    written.add({{axis.x(byte), top}, {axis.x(std::min(byte + step, size)), bottom}}, colour);
  }
  written.paint({});
  list.AddRect(box.min, box.max, theme.colours().muted);
}

void draw_bar(const Theme& theme, const Side& side, const RulerRow& row, const ByteAxis& axis,
              Box line) {
  const Palette& colours = theme.colours();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float inset = std::round(line.height() * 0.16F);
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
  const float end = axis.x(side.launch()->shared_bytes);
  if (!notes.empty()) {
    draw_note(theme, fmt::to_string(fmt::join(notes, ", ")), colours.error, axis, bar, end);
  } else if (row.gap > 0) {
    draw_note(theme, "then a gap of " + size_text(row.gap), colours.muted, axis, bar, end);
  }
}

}  // namespace smemlab::gui

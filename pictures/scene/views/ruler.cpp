#include "scene/views/ruler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "replay/block_index.h"
#include "replay/block_state.h"
#include "scene/canvas.h"
#include "scene/wording.h"

namespace smemlab::scene {
namespace {

using replay::ByteRange;
using replay::RulerRow;
using replay::Side;

void add_strays(Canvas& canvas, const Side& side, const RulerRow& row, const ByteAxis& axis,
                Box bar) {
  const auto strays = side.index().strays();
  for (auto stray = strays.begin(); stray != strays.end();) {
    if (stray->address.origin() != row.array || side.point() < stray->first) {
      ++stray;
      continue;
    }
    const float left = std::min(axis.x(stray->range().offset), axis.right - canvas.px(2));
    const float right = std::max(axis.x(stray->range().end()), left + canvas.px(2));
    canvas.fill({left, bar.min.y}, {right, bar.max.y}, canvas.colours().error);
    if (right >= axis.right) return;
    // Those that start under this mark need none of their own.
    stray = std::partition_point(stray + 1, strays.end(), [&](const replay::Stray& next) {
      return axis.x(next.range().offset) < right;
    });
  }
}

/// Beside the bar, and clear of the allocation's `end` where that is possible; else on the bar.
void add_note(Canvas& canvas, std::string_view text, Colour colour, const ByteAxis& axis, Box bar,
              float end) {
  const float gap = canvas.px(8);
  const float width = canvas.text_width(text);
  const auto fits = [&](float at) { return at >= axis.left && at + width <= axis.right; };
  const auto clear = [&](float at) { return fits(at) && (at > end || at + width + gap / 2 < end); };
  const float after = bar.max.x + gap;
  const float before = bar.min.x - gap - width;
  float left = std::max(axis.left, bar.centre().x - (width / 2));
  if (fits(after) || fits(before)) left = fits(after) ? after : before;
  if (!clear(after) && clear(before)) left = before;
  const std::string shown = canvas.elide(text, axis.right - left);
  const float half = canvas.font_size() / 2;
  canvas.fill({left - canvas.px(3), bar.centre().y - half},
              {left + canvas.text_width(shown) + canvas.px(3), bar.centre().y + half},
              with_alpha(canvas.colours().panel, 0.9F), canvas.px(3));
  canvas.text({left, bar.centre().y}, {0, 0.5F}, shown, colour);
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

void add_scale(Canvas& canvas, const Side& side, const ByteAxis& axis, float top, float bottom) {
  const Palette& colours = canvas.colours();
  const FontScope font(canvas, Font::code, small_size);
  const std::int64_t size = side.launch()->shared_bytes;
  const float end = axis.x(size);
  const float base = top + canvas.font_size();
  const Colour outside = with_alpha(colours.error, 0.1F);
  canvas.fill({end, base}, {axis.right, bottom}, outside);
  canvas.fill({axis.left, base}, {axis.x(0), bottom}, outside);

  const std::string end_text = fmt::format("end {}", size);
  const float end_width = canvas.text_width(end_text);
  const float end_left =
      std::clamp(end - (end_width / 2), axis.left, std::max(axis.left, axis.right - end_width));
  const float pitch = canvas.text_width(fmt::to_string(axis.high)) + canvas.px(16);
  const auto step = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(
      std::max<std::int64_t>(axis.byte(axis.left + pitch) - axis.low, 4))));
  for (std::int64_t byte = axis.low / step * step; byte <= axis.high; byte += step) {
    const float x = axis.x(byte);
    canvas.fill({x, base}, {x + 1, bottom}, with_alpha(colours.border, 0.6F));
    const std::string text = fmt::to_string(byte);
    const float half = (canvas.text_width(text) / 2) + canvas.px(3);
    if ((x + half < end_left || x - half > end_left + end_width) &&
        x + half <= axis.right + canvas.px(8)) {
      canvas.text({x, top}, {0.5F, 0}, text, colours.muted);
    }
  }
  canvas.fill({end - canvas.px(1), base}, {end + canvas.px(1), bottom}, colours.text);
  const FontScope bold(canvas, Font::code_bold);
  canvas.text({end_left, top}, {0, 0}, end_text, colours.text);
}

void add_contents(Canvas& canvas, const Side& side, const ByteAxis& axis, float top, float bottom) {
  const std::int64_t size = side.launch()->shared_bytes;
  const Box box{{axis.x(0), top}, {axis.x(size), bottom}};
  canvas.hatch(box.min, box.max, canvas.colours().hatch, canvas.px(5));
  const std::int64_t step = std::max<std::int64_t>(1, axis.byte(axis.left + 2) - axis.low);
  const Colour colour = canvas.ramp(0.85F);
  Fills written;
  for (std::int64_t byte = 0; byte < size; byte += step) {
    if (side.state().usage({byte, static_cast<std::uint32_t>(step)}).writes == 0) continue;
    written.add({{axis.x(byte), top}, {axis.x(std::min(byte + step, size)), bottom}}, colour);
  }
  canvas.add(std::move(written));
  canvas.outline(box.min, box.max, canvas.colours().muted);
}

void add_bar(Canvas& canvas, const Side& side, const RulerRow& row, const ByteAxis& axis,
             Box line) {
  const Palette& colours = canvas.colours();
  const float inset = std::round(line.height() * 0.16F);
  const auto part = [&](std::int64_t from, std::int64_t to, Colour colour) {
    const Box box{{axis.x(from), line.min.y + inset}, {axis.x(to), line.max.y - inset}};
    canvas.fill(box.min, box.max, colour);
    return box;
  };
  const ByteRange range = row.range;
  const Box bar = part(range.offset, range.end(), canvas.category(row.pointer ? 0 : 7));
  part(std::max(range.offset, range.end() - row.past_end), range.end(), colours.error);
  if (row.overlap) {
    const Box shared =
        part(row.overlap->offset, row.overlap->end(), with_alpha(colours.error, 0.35F));
    canvas.hatch(shared.min, shared.max, colours.error, canvas.px(5));
  }
  const std::vector<std::string> notes = mistakes(row);
  if (row.pointer) {
    const Colour colour = notes.empty() ? colours.text : colours.error;
    canvas.triangle({bar.min.x, line.min.y + 1}, {bar.min.x + canvas.px(6), bar.centre().y},
                    {bar.min.x, line.max.y - 1}, colour);
  } else {
    canvas.outline(bar.min, {std::max(bar.max.x, bar.min.x + 1), bar.max.y}, colours.muted);
    add_strays(canvas, side, row, axis, bar);
  }
  const FontScope font(canvas, notes.empty() ? Font::text : Font::bold, small_size);
  const float end = axis.x(side.launch()->shared_bytes);
  if (!notes.empty()) {
    add_note(canvas, fmt::to_string(fmt::join(notes, ", ")), colours.error, axis, bar, end);
  } else if (row.gap > 0) {
    add_note(canvas, "then a gap of " + size_text(row.gap), colours.muted, axis, bar, end);
  }
}

}  // namespace smemlab::scene

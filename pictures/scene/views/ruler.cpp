#include "scene/views/ruler.h"

#include <fmt/format.h>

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
    // Those that lie under this mark need none of their own.
    stray = std::partition_point(stray + 1, strays.end(), [&](const replay::Stray& next) {
      return axis.x(next.range().end()) <= right;
    });
  }
}

/// The bytes that have a number on the scale.
std::vector<std::int64_t> scale_marks(Canvas& canvas, const ByteAxis& axis) {
  const FontScope font(canvas, Font::code, small_size);
  const float pitch = canvas.text_width(fmt::to_string(axis.high)) + canvas.px(16);
  const auto step = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(
      std::max<std::int64_t>(axis.byte(axis.left + pitch) - axis.low, 4))));
  std::vector<std::int64_t> marks;
  for (std::int64_t byte = axis.low / step * step; byte <= axis.high; byte += step)
    marks.push_back(byte);
  return marks;
}

void add_lane(Canvas& canvas, const Side& side, const ByteAxis& axis, Box lane) {
  const Palette& colours = canvas.colours();
  const float top = lane.min.y;
  const float bottom = lane.max.y;
  const float end = axis.x(side.launch()->shared_bytes);
  const Colour outside = with_alpha(colours.error, 0.1F);
  canvas.fill({axis.x(0), top}, {end, bottom}, with_alpha(colours.cell, 0.6F));
  canvas.fill({end, top}, {axis.right, bottom}, outside);
  canvas.fill({axis.left, top}, {axis.x(0), bottom}, outside);
  for (const std::int64_t byte : scale_marks(canvas, axis))
    canvas.fill({axis.x(byte), top}, {axis.x(byte) + 1, bottom}, with_alpha(colours.border, 0.6F));
}

void add_end(Canvas& canvas, const Side& side, const ByteAxis& axis, Box lane) {
  const float end = axis.x(side.launch()->shared_bytes);
  canvas.fill({end - canvas.px(1), lane.min.y}, {end + canvas.px(1), lane.max.y},
              canvas.colours().text);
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

void add_scale(Canvas& canvas, const Side& side, const ByteAxis& axis, Box line) {
  const std::int64_t size = side.launch()->shared_bytes;
  const FontScope bold(canvas, Font::code_bold, small_size);
  const std::string end_text = fmt::format("end {}", size);
  const float end_width = canvas.text_width(end_text);
  const float end_left = std::clamp(axis.x(size) - (end_width / 2), line.min.x,
                                    std::max(line.min.x, line.max.x - end_width));
  canvas.text({end_left, line.min.y}, {0, 0}, end_text, canvas.colours().text);
  const FontScope font(canvas, Font::code);
  for (const std::int64_t byte : scale_marks(canvas, axis)) {
    const std::string text = fmt::to_string(byte);
    const float width = canvas.text_width(text);
    const float left = std::max(axis.x(byte) - (width / 2), line.min.x);
    const bool is_clear =
        left + width + canvas.px(6) < end_left || left - canvas.px(6) > end_left + end_width;
    if (is_clear && left + width <= line.max.x)
      canvas.text({left, line.min.y}, {0, 0}, text, canvas.colours().muted);
  }
}

void add_contents(Canvas& canvas, const Side& side, const ByteAxis& axis, Box lane) {
  add_lane(canvas, side, axis, lane);
  const std::int64_t size = side.launch()->shared_bytes;
  const float top = lane.min.y;
  const float bottom = lane.max.y;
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
  add_end(canvas, side, axis, lane);
}

void add_bar(Canvas& canvas, const Side& side, const RulerRow& row, const ByteAxis& axis,
             Box lane) {
  const Palette& colours = canvas.colours();
  add_lane(canvas, side, axis, lane);
  const auto part = [&](std::int64_t from, std::int64_t to, Colour colour) {
    const Box box{{axis.x(from), lane.min.y}, {axis.x(to), lane.max.y}};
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
  if (row.pointer) {
    if (row.unmet_alignment != 0) part(range.offset, range.end(), colours.error);
    canvas.triangle(bar.min, {bar.min.x + canvas.px(6), bar.centre().y}, {bar.min.x, bar.max.y},
                    colours.text);
  } else {
    canvas.outline(bar.min, {std::max(bar.max.x, bar.min.x + 1), bar.max.y}, colours.muted);
    add_strays(canvas, side, row, axis, bar);
  }
  add_end(canvas, side, axis, lane);
}

}  // namespace smemlab::scene

#include "scene/views/buffers/buffer_picture.h"

#include <bit>
#include <cmath>

#include "scene/sides.h"
#include "scene/views/buffers/words.h"

namespace smemlab::scene {
namespace {

using model::BufferState;

constexpr int fault_marks = BufferState::wrong | BufferState::unfetched | BufferState::not_finite;
/// Few shades keep a picture's file small.
constexpr float shades = 10;
constexpr Point least_cell_with_text{30, 15};
constexpr float least_ring = 11;
constexpr std::size_t most_ringed_sources = 6;

float shade(double fraction) {
  return std::round(static_cast<float>(std::clamp(fraction, 0.0, 1.0)) * shades) / shades;
}

std::uint64_t step_for(float cell, float least_patch) {
  return std::bit_ceil(static_cast<std::uint64_t>(std::ceil(least_patch / cell)));
}

}  // namespace

bool BufferPicture::is_unused(std::uint8_t marks) const {
  const bool is_output = (state_->any_marks & BufferState::written) != 0;
  return (marks & (is_output ? BufferState::written : BufferState::read)) == 0;
}

void BufferPicture::survey() {
  if (!changed(surveyed_stride_, viewport.stride())) return;
  faults_.clear();
  Span& span = unused_ = {};
  if (state_->buffer.is_constant) return;
  const std::uint8_t used =
      (state_->any_marks & BufferState::written) != 0 ? BufferState::written : BufferState::read;
  for (std::uint64_t row = 0; row < viewport.rows(); ++row) {
    const std::uint64_t first = row * viewport.stride();
    const std::span marks =
        std::span(state_->marks)
            .subspan(first, std::min(viewport.columns(), state_->size() - first));
    for (std::uint64_t column = 0; column < marks.size(); ++column) {
      const bool is_used = (marks[column] & used) != 0;
      if ((marks[column] & fault_marks) != 0)
        (is_used ? has_used_fault_ : has_unused_fault_) = true;
      if (is_used) continue;
      span = {std::min(span.top, row), row + 1, std::min(span.left, column),
              std::max(span.right, column + 1), span.count + 1};
    }
  }
}

const std::vector<std::uint8_t>& BufferPicture::faults() {
  const auto [known, is_new] = faults_.try_emplace(step_);
  if (!is_new || (state_->any_marks & fault_marks) == 0) return known->second;
  const std::uint64_t across = (viewport.stride() / step_.second) + 1;
  const int shift = std::countr_zero(step_.second);
  known->second.resize(across * ((viewport.rows() / step_.first) + 1));
  for (std::uint64_t row = 0; row < viewport.rows(); ++row) {
    const std::uint64_t first = row * viewport.stride();
    const std::uint8_t* marks = &state_->marks[first];
    std::uint8_t* patches = &known->second[row / step_.first * across];
    for (std::uint64_t column = 0, end = std::min(viewport.stride(), state_->size() - first);
         column < end; ++column)
      patches[column >> shift] |= marks[column];
  }
  return known->second;
}

/// Zero lets the stripes of what is unused show through.
Colour BufferPicture::colour_of(const Canvas& canvas, const Look& look, std::uint64_t index,
                                std::uint8_t faults, bool is_source) const {
  const Palette& colours = canvas.colours();
  const std::uint8_t marks = state_->marks[index];
  const auto value = static_cast<double>(state_->values[index]);
  const double range = state_->highest - state_->lowest;
  const float size =
      range > 0 && std::isfinite(value) ? shade((value - state_->lowest) / range) : 0;
  if ((faults & BufferState::not_finite) != 0) return colours.write;
  if (is_source && index != look.chosen)
    return mix(colours.scale_low, colours.accent, 0.88F + (0.12F * size));
  if (has_unused() && is_unused(marks) &&
      (step_ == Step{1, 1} || (faults & BufferState::written) == 0))
    return 0;
  if ((faults & BufferState::unfetched) != 0) return mix(colours.panel, colours.highlight, 0.6F);
  if ((faults & BufferState::wrong) != 0) {
    const double should = state_->expected[index];
    const double off = (marks & BufferState::wrong) == 0
                           ? 1
                           : std::abs(value - should) / std::max(std::abs(value), std::abs(should));
    return mix(colours.panel, colours.error, 0.3F + (0.45F * shade(std::isnan(off) ? 1 : off)));
  }
  return (marks & BufferState::unwritten) != 0 ? colours.hatch : canvas.ramp(0.4F * size);
}

std::vector<bool> BufferPicture::sources_in(const Span& patches, const Look& look) const {
  const std::uint64_t across = patches.right - patches.left;
  std::vector<bool> lit(across * (patches.bottom - patches.top));
  const std::uint64_t stride = viewport.stride();
  for (const auto& [address, size] : look.sources) {
    const std::uint64_t end =
        std::min(state_->index_from(address + size), patches.bottom * step_.first * stride);
    for (std::uint64_t index =
             std::max(state_->index_from(address), patches.top * step_.first * stride);
         index < end;) {
      const std::uint64_t column = index % stride / step_.second;
      if (column >= patches.left && column < patches.right)
        lit[(((index / stride / step_.first) - patches.top) * across) + column - patches.left] =
            true;
      index += std::min((column + 1) * step_.second, stride) - (index % stride);
    }
  }
  return lit;
}

void BufferPicture::add_borders(Canvas& canvas, const Span& seen) const {
  Fills lines;
  const float thickness = std::round(canvas.px(viewport.cell().x > 8 ? 2 : 1));
  const Colour colour = with_alpha(canvas.colours().text, 0.45F);
  for (const auto mark : {BufferState::top_border, BufferState::left_border}) {
    for (std::uint64_t row = seen.top; row < seen.bottom; ++row) {
      for (std::uint64_t column = seen.left; column < seen.right; ++column) {
        const std::uint64_t index = (row * viewport.stride()) + column;
        if (index >= state_->size() || (state_->marks[index] & mark) == 0) continue;
        Box cell = viewport.box_of(index);
        lines.add(
            mark == BufferState::top_border ? cell.take_top(thickness) : cell.take_left(thickness),
            colour);
      }
    }
  }
  canvas.add(std::move(lines));
}

void BufferPicture::add_numbers(Canvas& canvas, const Span& seen, const Mosaic& mosaic) const {
  const FontScope font(canvas, Font::code, code_size);
  const auto length =
      static_cast<std::size_t>((viewport.cell().x - 2) / (canvas.text_width("0000000000") / 10));
  auto behind = mosaic.colours.begin();
  for (std::uint64_t row = seen.top; row < seen.bottom; ++row) {
    for (std::uint64_t column = seen.left; column < seen.right; ++column) {
      const Colour colour = *behind++;
      const std::uint64_t index = (row * viewport.stride()) + column;
      if (index >= state_->size() || (state_->marks[index] & BufferState::unwritten) != 0) continue;
      const std::string text = short_value(*state_, index, length);
      if (text.size() <= length)
        canvas.text(viewport.box_of(index).centre(), {0.5F, 0.5F}, text,
                    colour == 0 ? canvas.colours().text : ink_on(colour));
    }
  }
}

/// Only where they fill most of one rectangle, so that the label lies on them.
void BufferPicture::add_unused_label(Canvas& canvas, const Look& look) const {
  const Span& span = unused_;
  if (4 * span.count < 3 * (span.bottom - span.top) * (span.right - span.left)) return;
  const Box box =
      Box{viewport.corner_of(span.top, span.left), viewport.corner_of(span.bottom, span.right)}
          .within(viewport.box());
  const FontScope font(canvas, Font::bold, text_size);
  const Point half{(canvas.text_width(look.unused) / 2) + canvas.px(3),
                   (canvas.font_size() / 2) + 1};
  if (box.width() < 1.5F * half.x || box.height() < half.y || viewport.box().width() < 2 * half.x ||
      viewport.box().height() < 2 * half.y)
    return;
  const Box whole = viewport.box();
  const Point at{std::clamp(box.centre().x, whole.min.x + half.x, whole.max.x - half.x),
                 std::clamp(box.centre().y, whole.min.y + half.y, whole.max.y - half.y)};
  canvas.fill({at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y},
              canvas.colours().panel);
  canvas.text(at, {0.5F, 0.5F}, look.unused,
              look.unused_is_suspect ? canvas.colours().error : canvas.colours().muted);
}

void BufferPicture::add_patches(Canvas& canvas, const Look& look) {
  const Box box = viewport.box();
  const auto [top, left] = viewport.place_at(box.min);
  const auto [bottom, right] = viewport.place_at(box.max);
  const Span patches{top / step_.first, (bottom / step_.first) + 1, left / step_.second,
                     (right / step_.second) + 1};
  Mosaic mosaic;
  for (std::uint64_t column = patches.left; column <= patches.right; ++column)
    mosaic.xs.push_back(
        viewport.corner_of(0, std::min(column * step_.second, viewport.columns())).x);
  for (std::uint64_t row = patches.top; row <= patches.bottom; ++row)
    mosaic.ys.push_back(viewport.corner_of(std::min(row * step_.first, viewport.rows()), 0).y);
  const bool is_exact = step_ == Step{1, 1};
  const std::vector<bool> lit = sources_in(patches, look);
  const std::span<const std::uint8_t> all_faults =
      is_exact ? std::span<const std::uint8_t>() : faults();
  const std::uint64_t across = (viewport.stride() / step_.second) + 1;
  for (std::uint64_t row = patches.top; row < patches.bottom; ++row) {
    for (std::uint64_t column = patches.left; column < patches.right; ++column) {
      const std::uint64_t index = (row * step_.first * viewport.stride()) + (column * step_.second);
      mosaic.colours.push_back(index >= state_->size()
                                   ? canvas.colours().panel
                                   : colour_of(canvas, look, index,
                                               all_faults.empty()
                                                   ? state_->marks[index]
                                                   : all_faults[(row * across) + column],
                                               lit[mosaic.colours.size()]));
    }
  }
  const bool has_numbers = viewport.cell().x >= canvas.px(least_cell_with_text.x) &&
                           viewport.cell().y >= canvas.px(least_cell_with_text.y);
  if (has_unused()) {
    const Colour stripes = look.unused_is_suspect ? canvas.colours().error : canvas.colours().hatch;
    canvas.hatch(box.min, box.max, has_numbers ? with_alpha(stripes, 0.35F) : stripes,
                 canvas.px(8));
  }
  canvas.add(mosaic);
  if (is_exact) add_borders(canvas, patches);
  if (has_numbers) add_numbers(canvas, patches, mosaic);
  if (!has_numbers && has_unused()) add_unused_label(canvas, look);
}

void BufferPicture::add(Canvas& canvas, const Look& look) {
  const Box box = viewport.box();
  if (box.width() < 1 || box.height() < 1) return;
  const float least_patch = canvas.medium().interactive ? 1.5F : 2;
  step_ = {step_for(viewport.cell().y, least_patch), step_for(viewport.cell().x, least_patch)};
  if (changed(drawn_, {viewport, look.version, canvas.kind(), canvas.scale()}) || !shapes_)
    shapes_ = canvas.collect([&] { add_patches(canvas, look); });
  canvas.clipped(box, [&] { canvas.place(shapes_); });
  canvas.outline(box.min, box.max, canvas.colours().border);
  // A lone source of a few pixels is easy to miss.
  if (look.sources.size() <= most_ringed_sources && viewport.cell().x < canvas.px(least_ring / 2)) {
    for (const auto& [address, size] : look.sources) {
      const std::uint64_t first = state_->index_from(address);
      if (state_->index_from(address + size) == first + 1)
        add_ring(canvas, first, canvas.colours().accent);
    }
  }
  if (look.chosen) add_ring(canvas, *look.chosen, canvas.colours().text);
}

void BufferPicture::add_ring(Canvas& canvas, std::uint64_t index, Colour colour) const {
  const Box cell = viewport.box_of(index);
  if (!viewport.box().inset(-1).contains(cell.centre())) return;
  const Box ring = cell.inset(
      -std::max(canvas.px(1), (canvas.px(least_ring) - std::min(cell.width(), cell.height())) / 2));
  canvas.outline(ring.min, ring.max, colour, 0, canvas.px(2));
}

std::optional<std::uint64_t> BufferPicture::index_at(Point at) const {
  const auto [row, column] = viewport.place_at(at);
  const std::uint64_t top = row / step_.first * step_.first;
  const std::uint64_t left = column / step_.second * step_.second;
  const auto own = viewport.index_at(at);
  if (!own || (state_->marks[*own] & fault_marks) != 0 || (state_->any_marks & fault_marks) == 0)
    return own;
  for (std::uint64_t down = top; down < top + step_.first; ++down) {
    for (std::uint64_t across = left; across < std::min(left + step_.second, viewport.columns());
         ++across) {
      const std::uint64_t index = (down * viewport.stride()) + across;
      if (index < state_->size() && (state_->marks[index] & fault_marks) != 0) return index;
    }
  }
  return own;
}

}  // namespace smemlab::scene
